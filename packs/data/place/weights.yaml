# Starting weights, in log-odds, written by tests/benchmarks/fit_weights.py.
# docs/benchmarks.md names the lists that they were fitted on, and their publishers.
base: 0.115
within_one_list: -0.5
overlap: 1.25
curves:
  shared:
    at: [0, 0.2, 0.4, 0.6, 0.8, 1, 1.4, 2, 3]
    weight: [0.0, 1.25, 1.25, 1.68, 2.02, 3.1, 3.16, 3.79, 4.58]
  agreement:
    at: [0, 0.2, 0.4, 0.6, 0.8, 0.93, 1]
    weight: [-0.93, -0.31, -0.31, 0.05, 0.5, 0.5, 1.15]
  spelling:
    at: [0, 0.3, 0.5, 0.7, 0.9, 1]
    weight: [-0.93, -0.33, 0.29, 0.66, 0.66, 0.66]
  area_habit:
    at: [-2, 0, 1, 2, 4]
    weight: [-1.79, 0.0, 0.0, 0.0, 0.72]
  first_words:
    at: [0, 0.5, 1]
    weight: [0.0, 0.0, 0.67]
  namesakes:
    at: [1, 2, 4, 10, 50]
    weight: [0.0, -0.7, -1.59, -2.09, -2.09]
  contradiction:
    at: [0, 0.15, 0.4, 0.7, 1, 2]
    weight: [0.0, -0.65, -1.02, -1.8, -2.74, -4.03]
  omission:
    at: [0, 0.3, 0.7, 1.2, 2.5]
    weight: [0.0, -0.97, -1.26, -1.36, -1.7]
  place_name:
    at: [0, 1]
    weight: [0.0, -1.49]
  wording:
    at: [0, 1]
    weight: [-0.47, 1.0]
  numeral:
    at: [-1, 0, 1]
    weight: [-2.39, -0.42, 2.05]
  direction:
    at: [-1, 0, 1]
    weight: [-1.24, -0.79, 0.7]
  type:
    at: [0, 0.25, 0.5, 0.75, 1]
    weight: [-0.53, -0.53, 0.0, 0.83, 1.12]
    share: [0.0739, 0.0545, 0.0757, 0.0916, 0.7044]
    refit: 0.938
  type_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-0.51, -0.48, 0.0, 0.0, 0.0]
  type_column_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-2.65, -0.13, 0.0, 0.34, 1.16]
  area:
    at: [0, 1, 2, 3, 4]
    weight: [-2.38, -1.71, -1.71, -0.35, 0.0]
    share: [0.0245, 0.0376, 0.0086, 0.0544, 0.8749]
    refit: 0.625
  area_beside_points:
    at: [0, 1, 2, 3, 4]
    weight: [-3.69, -2.17, -1.09, -0.41, 0.0]
    share: [0.0114, 0.0112, 0.0059, 0.0571, 0.9144]
    refit: 0.65
  distance:
    at: [0, 0.003, 0.02, 0.06, 0.2, 0.6, 2, 5, 12, 40, 150]
    weight: [3.13, 1.13, -0.46, -1.47, -2.63, -3.0, -3.0, -3.0, -3.0, -3.0, -3.0]
    share: [0.4463, 0.0729, 0.1681, 0.1343, 0.0565, 0.0393, 0.0257, 0.0213, 0.0158, 0.0131, 0.0066]
    refit: 1.0
  nearer:
    at: [0, 1, 3, 10, 50, 500]
    weight: [0.0, -0.63, -1.05, -1.05, -1.16, -2.14]
    share: [0.7974, 0.0751, 0.0471, 0.0375, 0.0323, 0.0106]
    refit: 0.445
  street:
    at: [0, 0.4, 1]
    weight: [-1.68, 0.24, 0.41]
  house_number:
    at: [0, 1]
    weight: [-1.67, 1.98]
  postcode:
    at: [0, 1]
    weight: [-2.95, 0.0]
  part:
    at: [-1, 0, 1]
    weight: [-2.0, -1.5, 1.5]
  status:
    at: [-1, 0, 1]
    weight: [-1.0, -1.0, 1.0]
  phone:
    at: [0, 1]
    weight: [-0.7, 6.0]
    share: [0.4, 0.6]
    refit: 0.7
  code:
    at: [0, 1]
    weight: [-4.0, 14.0]
    share: [0.02, 0.98]
    refit: 0.7
  narrows:
    at: [0, 20]
    weight: [0, 5.34]
