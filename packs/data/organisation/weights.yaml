# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.
# docs/packs.md names the lists that they were fitted on.
base: 1.5
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [0, 20]
    weight: [0, 20]
  premises.exact:
    at: [0.0, 0.5, 1]
    weight: [-1.42, -1.42, -1.42]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  premises.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.0, 0.0, 0.26, 2.22, 5.22, 11.22]
  street.near_words:
    at: [0.0, 0.3, 0.44, 0.58, 0.72, 0.86, 1.0]
    weight: [-3.41, -3.41, -2.42, -2.37, -2.24, -2.18, -1.82]
  street.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 1.08, 1.36, 1.36, 4.24, 6.31, 10.31]
  house.slips:
    at: [0.4, 0.7, 1]
    weight: [-2.42, -1.94, 0.1]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  house.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.82, 0.82, 4.85, 5.87, 7.37, 10.37]
  postcode.slips:
    at: [0.4, 0.7, 1]
    weight: [-1.93, -1.57, 0.33]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  postcode.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.71, 1.21, 1.97, 2.87, 4.37, 7.37]
  phone.phone:
    at: [0.0, 0.5, 1]
    weight: [-0.83, -0.83, -0.83]
    share: [0.08, 0.07, 0.85]
    refit: 0.7
  phone.rarity:
    at: [0.0, 2.0, 4.0, 6.0, 9.0, 14.0, 24.0]
    weight: [0.0, 0.39, 0.79, 1.45, 1.81, 5.31, 12.31]
most_room: 1.0
