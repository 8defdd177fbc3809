# Starting weights, in log-odds, written by tests/benchmarks/fit_weights.py.
# docs/benchmarks.md names the lists that they were fitted on, and their publishers.
base: -1.329
within_one_list: -1.062
overlap: 1.0
curves:
  shared:
    at: [0, 0.2, 0.4, 0.6, 0.8, 1, 1.4, 2, 3]
    weight: [0.0, 1.16, 1.16, 1.55, 1.96, 2.67, 2.67, 3.13, 3.56]
  agreement:
    at: [0, 0.2, 0.4, 0.6, 0.8, 0.93, 1]
    weight: [-0.9, -0.22, -0.22, -0.22, 0.61, 0.61, 0.7]
    share: [0.0097, 0.0095, 0.0246, 0.0655, 0.0873, 0.0405, 0.7628]
    refit: 0.219
  spelling:
    at: [0, 0.3, 0.5, 0.7, 0.9, 1]
    weight: [-0.3, -0.21, 0.01, 0.41, 0.41, 0.85]
  area_habit:
    at: [-2, 0, 1, 2, 4]
    weight: [-1.59, 0.0, 0.08, 0.55, 1.76]
  first_words:
    at: [0, 0.5, 1]
    weight: [0.0, 0.0, 0.67]
  namesakes:
    at: [1, 2, 4, 10, 50]
    weight: [0.0, -0.97, -2.44, -2.75, -2.75]
  contradiction:
    at: [0, 0.15, 0.4, 0.7, 1, 2]
    weight: [0.0, -0.54, -0.54, -1.65, -2.3, -3.3]
    share: [0.8921, 0.0397, 0.0285, 0.0192, 0.0151, 0.0054]
    refit: 0.001
  omission:
    at: [0, 0.3, 0.7, 1.2, 2.5]
    weight: [0.0, -0.35, -1.02, -1.02, -1.28]
    share: [0.829, 0.0542, 0.0663, 0.038, 0.0125]
    refit: 0.105
  wording:
    at: [0, 1]
    weight: [0.0, 1.75]
    share: [0.4172, 0.5828]
    refit: 0.001
  numeral:
    at: [-1, 0, 1]
    weight: [-2.82, -0.52, 1.87]
  direction:
    at: [-1, 0, 1]
    weight: [-0.81, -0.63, 0.08]
  type:
    at: [0, 0.25, 0.5, 0.75, 1]
    weight: [-0.37, -0.34, 0.4, 0.55, 0.85]
    share: [0.0978, 0.0608, 0.0665, 0.0631, 0.7118]
    refit: 0.302
  type_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-0.4, -0.4, 0.0, 0.0, 0.0]
  type_column_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-2.07, -0.6, 0.0, 0.16, 1.72]
  area:
    at: [0, 1, 2, 3, 4, 5]
    weight: [-1.82, -1.13, -2.76, -0.54, -1.7, 0.3]
    share: [0.0874, 0.0291, 0.0424, 0.0494, 0.0684, 0.7234]
    refit: 0.231
  area_beside_points:
    at: [0, 1, 2, 3, 4, 5]
    weight: [-3.57, -1.2, -0.15, -1.63, 1.36, 0.3]
    share: [0.0223, 0.011, 0.0094, 0.0585, 0.0066, 0.8921]
    refit: 0.001
  distance:
    at: [0, 0.003, 0.02, 0.06, 0.2, 0.6, 2, 5, 12, 40, 150]
    weight: [3.6, 0.97, 0.05, -0.37, -0.95, -1.19, -1.19, -1.19, -1.19, -1.72, -2.33]
    share: [0.3475, 0.06, 0.1389, 0.115, 0.0688, 0.0714, 0.0535, 0.0362, 0.0304, 0.0293, 0.0489]
    refit: 0.678
  nearer:
    at: [0, 1, 3, 10, 50, 500]
    weight: [0.0, -0.13, -1.15, -1.29, -1.86, -3.53]
    share: [0.6595, 0.109, 0.0572, 0.0446, 0.0478, 0.0818]
    refit: 0.42
  street:
    at: [0, 0.4, 1]
    weight: [-1.67, 0.44, 0.57]
  house_number:
    at: [0, 1]
    weight: [-1.28, 1.59]
  postcode:
    at: [0, 1]
    weight: [-1.31, -0.7]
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
    weight: [0, 3.6]
