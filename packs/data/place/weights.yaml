# Starting weights, in log-odds, written by tests/benchmarks/fit_weights.py.
# docs/benchmarks.md names the lists that they were fitted on, and their publishers.
base: -2.034
within_one_list: 2.049
overlap: 1.0
curves:
  shared:
    at: [0, 0.2, 0.4, 0.6, 0.8, 1, 1.4, 2, 3]
    weight: [0.0, 0.12, 0.19, 0.76, 1.66, 2.52, 2.52, 3.67, 4.17]
  agreement:
    at: [0, 0.2, 0.4, 0.6, 0.8, 0.93, 1]
    weight: [-1.72, -1.56, -1.56, -1.34, -0.66, -0.66, -0.01]
    share: [0.0082, 0.0082, 0.0191, 0.0568, 0.0819, 0.0358, 0.79]
    refit: 0.208
  spelling:
    at: [0, 0.3, 0.5, 0.7, 0.9, 1]
    weight: [0.82, 0.96, 0.96, 0.96, 0.96, 0.96]
  first_words:
    at: [0, 0.5, 1]
    weight: [0.0, 0.17, 0.86]
  namesakes:
    at: [1, 2, 4, 10, 50]
    weight: [0.0, -0.4, -1.25, -1.51, -1.51]
  contradiction:
    at: [0, 0.15, 0.4, 0.7, 1, 2]
    weight: [0.0, -0.47, -0.52, -1.25, -2.15, -3.12]
    share: [0.9079, 0.0366, 0.0228, 0.0162, 0.0114, 0.0051]
    refit: 0.001
  omission:
    at: [0, 0.3, 0.7, 1.2, 2.5]
    weight: [0.0, -0.46, -0.5, -0.58, -1.02]
    share: [0.85, 0.0518, 0.0582, 0.0295, 0.0105]
    refit: 0.001
  wording:
    at: [0, 1]
    weight: [0.0, 1.55]
    share: [0.388, 0.612]
    refit: 0.357
  numeral:
    at: [-1, 0, 1]
    weight: [-2.6, -0.48, 1.42]
  direction:
    at: [-1, 0, 1]
    weight: [-1.63, -0.7, 0.57]
  type:
    at: [0, 0.25, 0.5, 0.75, 1]
    weight: [0.05, 0.05, 0.74, 0.96, 1.44]
    share: [0.0798, 0.0622, 0.0647, 0.0594, 0.7339]
    refit: 0.418
  type_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-0.46, 0.0, 0.0, 0.19, 0.19]
  type_column:
    at: [0, 0.5, 1]
    weight: [1.17, 1.17, 1.17]
  type_column_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-1.99, -0.17, 0.0, 0.18, 1.48]
  area:
    at: [0, 1, 2, 3, 4, 5]
    weight: [-2.55, -1.35, -2.34, -0.23, -1.5, 0.34]
    share: [0.0268, 0.0378, 0.0087, 0.0563, 0.0915, 0.7789]
    refit: 0.244
  area_beside_points:
    at: [0, 1, 2, 3, 4, 5]
    weight: [-4.12, -1.83, -1.46, -2.11, -1.2, 0.36]
    share: [0.0099, 0.0147, 0.0057, 0.081, 0.0062, 0.8824]
    refit: 0.461
  distance:
    at: [0, 0.003, 0.02, 0.06, 0.2, 0.6, 2, 5, 12, 40, 150]
    weight: [3.34, 1.55, 0.12, -0.51, -1.36, -2.0, -2.0, -2.0, -2.18, -2.97, -4.37]
    share: [0.409, 0.0657, 0.1523, 0.1224, 0.0595, 0.0536, 0.0407, 0.0273, 0.0193, 0.02, 0.0302]
    refit: 1.0
  nearer:
    at: [0, 1, 3, 10, 50, 500]
    weight: [0.0, 0.0, -0.79, -0.97, -1.2, -1.64]
    share: [0.7458, 0.102, 0.0433, 0.0349, 0.0385, 0.0355]
    refit: 0.17
  street:
    at: [0, 0.4, 1]
    weight: [-1.09, 0.53, 0.55]
  house_number:
    at: [0, 1]
    weight: [-0.38, 2.58]
  postcode:
    at: [0, 1]
    weight: [-2.47, -0.85]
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
    weight: [0, 4.5]
