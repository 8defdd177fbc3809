# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/packs.md names the lists that they were fitted on.
base: 0.0
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [7, 20]
    weight: [7, 20]
  name.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.26, 7.66, 7.66, 8.49, 9.92, 9.92, 9.92]
  name.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.26, -0.35, 0.79, 1.09, 1.09, 1.09, 1.09]
  name.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-1.26, -0.77, -0.77, -0.55, -0.55, -0.55, -0.49]
  name.numbers:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.17, -1.17, -1.17, -1.01, -0.64, 0.3]
  name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.14, 1.14, 1.24, 1.24, 6.24, 16.24]
  name+model.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-0.0, 0.0, 0.0, 0.0, 0.0, 0.41]
  name+model.quantities:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-0.56, -0.5, -0.44, -0.37, -0.28, -0.19]
  name+model.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.43, 0.43, 3.43, 9.43]
  name+manufacturer.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.43, -0.43, -0.43, -0.43, -0.43, -0.43, 0.24]
  name+manufacturer.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.43, -0.43, 0.12, 0.13, 0.13, 0.13, 1.3]
  name+manufacturer.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.43, -0.43, -0.35, -0.35, -0.35, -0.35, -0.04]
  name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 1.5, 4.5]
  description~name.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.03, -0.87, -0.55, -0.55, -0.55, -0.55]
  description~name.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.35, -0.15, -0.02, 0.68, 0.87, 0.94, 1.62]
  description~name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.86, 0.86, 0.86, 1.81, 3.81]
  description.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.07, -1.07, -1.07, -1.07, -1.07, -1.07, -1.07]
  description.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 3.0]
  manufacturer~name+manufacturer.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.79, 1.89, 1.89, 1.89, 1.89, 1.89, 2.0]
  manufacturer~name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.02, 0.02, 0.52, 1.52]
  price.ratio:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-3.21, -2.64, -2.64, -0.28, 0.08, 0.98, 1.65]
  price.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.6, 1.6, 3.6]
most_room: 0.004
