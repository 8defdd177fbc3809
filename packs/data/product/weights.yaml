# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/packs.md names the lists that they were fitted on.
base: 7.64
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [7, 20]
    weight: [7, 20]
  name.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.27, 0.08, 0.08, 0.9, 2.33, 2.33, 2.33]
  name.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.27, -0.36, 0.77, 1.06, 1.06, 1.06, 1.06]
  name.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-1.27, -0.78, -0.78, -0.55, -0.55, -0.55, -0.49]
  name.numbers:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.17, -1.17, -1.17, -1.01, -0.63, 0.3]
  name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.16, 1.17, 1.27, 1.27, 6.27, 16.27]
  name+model.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-0.0, 0.0, 0.0, 0.0, 0.0, 0.39]
  name+model.quantities:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-0.54, -0.49, -0.44, -0.37, -0.28, -0.2]
  name+model.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.46, 0.46, 3.46, 9.46]
  name+manufacturer.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.44, -0.44, -0.44, -0.44, -0.44, -0.44, 0.23]
  name+manufacturer.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.44, -0.44, 0.08, 0.1, 0.1, 0.1, 1.27]
  name+manufacturer.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.44, -0.44, -0.35, -0.35, -0.35, -0.35, -0.05]
  name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 1.5, 4.5]
  description~name.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.05, -0.87, -0.55, -0.55, -0.54, -0.54]
  description~name.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.36, -0.15, -0.01, 0.69, 0.88, 0.95, 1.63]
  description~name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.83, 0.84, 0.84, 1.79, 3.79]
  description.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.06, -1.06, -1.06, -1.06, -1.06, -1.06, -1.06]
  description.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 3.0]
  manufacturer~name+manufacturer.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.8, 1.88, 1.88, 1.88, 1.88, 1.88, 2.0]
  manufacturer~name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.01, 0.01, 0.51, 1.51]
  price.ratio:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-3.19, -2.65, -2.64, -0.27, 0.08, 0.98, 1.65]
  price.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.6, 1.6, 3.6]
most_room: 0.004
