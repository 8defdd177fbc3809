# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/benchmarks.md names the lists that they were fitted on.
base: 1.5
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [0, 20]
    weight: [0, 20]
  premises.exact:
    at: [0.0, 0.5, 1]
    weight: [-0.97, -0.97, -0.97]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  premises.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.16, 0.33, 3.33, 9.33]
  street.near_words:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-3.14, -3.14, -2.11, -2.04, -1.92, -1.87, -1.41]
  street.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.13, 1.29, 1.29, 4.19, 6.27, 10.27]
  house.slips:
    at: [0.4, 0.7, 1]
    weight: [-1.97, -1.46, 0.44]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  house.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.89, 0.89, 4.8, 5.77, 7.27, 10.27]
  postcode.slips:
    at: [0.4, 0.7, 1]
    weight: [-1.9, -1.51, 0.37]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  postcode.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.73, 1.17, 1.93, 2.83, 4.33, 7.33]
  phone.phone:
    at: [0.0, 0.5, 1]
    weight: [-0.76, -0.76, -0.76]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  phone.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.33, 0.67, 1.34, 1.76, 5.26, 12.26]
most_room: 1.0
