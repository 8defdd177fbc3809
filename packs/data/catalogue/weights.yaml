# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/benchmarks.md names the lists that they were fitted on.
base: 2.92
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [7, 20]
    weight: [7, 20]
  letters.person_name:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-7.99, -7.96, -6.32, -4.69, -3.05, -1.51, -0.1]
  letters.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.03, 2.07, 2.85, 4.8, 7.54, 12.54]
  years.contained_words:
    at: [0.0, 0.2, 0.36, 0.52, 0.68, 0.84, 1.0]
    weight: [-5.59, -5.22, -3.65, -2.1, -0.67, 0.77, 2.2]
  years.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 2.34, 4.41, 6.39, 9.39, 14.39, 24.39]
  years.imputed_contained_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.14, 0.27, 0.38, 0.49, 0.6, 0.7]
  title.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.49, -0.49, -0.49, -0.49, -0.49, -0.49, -0.49]
  title.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.64, 1.7, 2.77, 4.52, 7.52, 13.52]
  title.with_letters_person_name:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
  attribution.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.0, 0.13, 0.13, 0.13, 0.17, 0.17, 0.17]
  attribution.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.07, 0.33, 0.49, 1.03, 2.03, 4.03]
  attribution.imputed_rare_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.45, 0.61, 0.61, 0.61, 0.61, 0.7]
  provision.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.3, -0.23, -0.23, -0.23, -0.22, -0.21, -0.2]
  provision.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.56, 1.22, 1.91, 3.04, 5.04, 9.04]
  provision.imputed_rare_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.05, 0.04, 0.11, 0.16, 0.2, 0.21, 0.23]
  subjects.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.8, -0.45, -0.37, -0.37, -0.37, -0.33, -0.24]
  subjects.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.02, 1.96, 3.03, 4.79, 7.79, 13.79]
  subjects.imputed_rare_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.15, 0.17, 0.33, 0.35, 0.35, 0.35, 0.35]
  subjects.with_letters_person_name:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.61, 0.71, 0.71, 0.71, 0.71, 0.71]
  subjects.with_title_rare_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
  genres.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.0, 0.15, 0.15, 0.15, 0.15, 0.15, 0.15]
  genres.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.4, 1.43, 2.02, 2.92, 4.42, 7.42]
  genres.imputed_rare_words:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.41, 0.65, 0.65, 0.65, 0.65, 0.65]
  roles.rare_words:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [-0.29, -0.29, -0.29, -0.29, -0.29, -0.29, -0.29]
  roles.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.41, 1.37, 2.02, 2.92, 4.42, 7.42]
  title+subjects+genres+attribution+provision.ngrams:
    at: [0.0, 0.1, 0.28, 0.46, 0.64, 0.82, 1.0]
    weight: [0.0, 0.26, 0.26, 0.26, 0.26, 0.26, 0.26]
  title+subjects+genres+attribution+provision.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
  title+subjects+genres+attribution+provision.with_letters_person_name:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.2, 0.46, 0.46, 0.46, 0.46, 0.46]
  title.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.45, -0.27, -0.14, -0.14, -0.14, -0.14, -0.14]
  attribution.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.48, 0.78, 0.78, 0.78, 0.78, 0.8]
  attribution.imputed_encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.62, 1.03, 1.03, 1.03, 1.03, 1.03]
  provision.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.28, -0.28, -0.23, -0.2, -0.2, -0.2, -0.2]
  provision.imputed_encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.11, -0.11, -0.11, -0.11, -0.11, -0.09, -0.09]
  subjects.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.37, -0.37, -0.07, 0.21, 0.21, 0.21, 0.21]
  subjects.imputed_encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.25, -0.25, -0.18, -0.07, -0.07, -0.07, -0.07]
  genres.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.1, 0.26, 0.26, 0.26, 0.26, 0.26]
  genres.imputed_encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [0.0, 0.19, 0.45, 0.45, 0.45, 0.45, 0.45]
  roles.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.45, -0.45, -0.45, -0.45, -0.45, -0.45, -0.45]
  title+subjects+genres+attribution+provision.encoder:
    at: [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]
    weight: [-0.45, -0.45, -0.02, 0.52, 0.52, 0.52, 0.52]
most_room: 1.0
