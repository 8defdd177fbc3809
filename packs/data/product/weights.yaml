# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/benchmarks.md names the lists that they were fitted on.
base: 0.0
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [7, 20]
    weight: [7, 20]
  name.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.91, 7.82, 7.82, 8.01, 8.96, 8.96, 8.96]
  name.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.91, -0.58, -0.58, -0.58, -0.58, -0.58, -0.58]
  name.numbers:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.71, -1.71, -1.71, -1.71, -1.03, 0.3]
  name.variants:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-3.02, -3.02, -3.02, -2.83, -1.29, 0.28]
  name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.21, 1.46, 1.46, 1.46, 6.46, 16.46]
  name.lower_rank:
    at: [0, 0.4, 0.6, 0.8, 0.9, 1]
    weight: [-1.71, -0.01, -0.01, -0.01, -0.01, -0.01]
  name.higher_rank:
    at: [0, 0.4, 0.6, 0.8, 0.9, 1]
    weight: [-1.71, -1.54, -1.54, -1.06, -1.06, -1.01]
  name+model.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-0.16, -0.16, -0.16, -0.16, -0.16, 0.71]
  name+model.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.16, 0.61, 0.61, 3.61, 9.61]
  name+manufacturer.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.71, -0.71, -0.71, -0.71, -0.71, -0.71, -0.24]
  name+manufacturer.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.71, -0.71, -0.71, -0.71, -0.71, -0.71, 0.07]
  name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 1.5, 4.5]
  name~name+manufacturer+model+description.found_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-1.71, -1.71, -0.98, -0.98, -0.98, -0.98, 0.09]
  name~name+manufacturer+model+description.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 1.77, 2.71, 2.71, 2.71, 2.71]
  name~name+manufacturer+model+description.found_words_worse:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.25, 1.38, 1.47, 2.01, 2.39, 2.39]
  description~name.model_codes:
    at: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    weight: [-1.69, -1.69, -1.69, -1.69, -1.69, -1.69]
  description~name.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 1.54, 1.71, 1.71, 2.66, 4.66]
  description.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-1.27, -1.25, -1.1, -1.1, -1.1, -1.1, -1.1]
  description.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.07, 0.07, 0.07, 0.07, 1.07, 3.07]
  manufacturer~name+manufacturer.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-0.81, 1.56, 1.56, 1.56, 1.56, 1.56, 1.66]
  manufacturer~name+manufacturer.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.01, 0.01, 0.51, 1.51]
  price.ratio:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-3.25, -3.25, -3.25, -1.4, -0.54, 1.4, 1.58]
  price.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.6, 1.6, 3.6]
  name.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.0, 0.0, 0.15, 0.15, 0.15, 0.15]
most_room: 0.004
