# Starting weights, in log-odds, written by tests/benchmarks/fit_weights.py.
# docs/benchmarks.md names the lists that they were fitted on, and their publishers.
base: 0.002
within_one_list: -0.5
overlap: 1.25
curves:
  shared:
    at: [0, 0.2, 0.4, 0.6, 0.8, 1, 1.4, 2, 3]
    weight: [0.0, 1.69, 1.69, 1.87, 2.24, 3.34, 3.42, 4.11, 4.96]
  agreement:
    at: [0, 0.2, 0.4, 0.6, 0.8, 0.93, 1]
    weight: [-0.91, -0.19, -0.19, 0.03, 0.54, 0.54, 1.15]
  spelling:
    at: [0, 0.3, 0.5, 0.7, 0.9, 1]
    weight: [0.26, 0.26, 0.26, 0.26, 0.26, 0.26]
    share: [0.0049, 0.005, 0.0062, 0.0134, 0.0203, 0.9502]
    refit: 0.611
  area_habit:
    at: [-2, 0, 1, 2, 4]
    weight: [-2.07, 0.0, 0.0, 0.0, 0.66]
  first_words:
    at: [0, 0.5, 1]
    weight: [0.0, 0.0, 0.67]
  namesakes:
    at: [1, 2, 4, 10, 50]
    weight: [0.0, -0.68, -1.48, -1.98, -1.98]
  contradiction:
    at: [0, 0.15, 0.4, 0.7, 1, 2]
    weight: [0.0, -0.65, -1.04, -1.8, -2.85, -4.17]
  omission:
    at: [0, 0.3, 0.7, 1.2, 2.5]
    weight: [0.0, -0.95, -1.31, -1.46, -1.72]
  place_name:
    at: [0, 1]
    weight: [0.0, -1.43]
  wording:
    at: [0, 1]
    weight: [-0.44, 1.01]
    share: [0.3701, 0.6299]
    refit: 0.222
  numeral:
    at: [-1, 0, 1]
    weight: [-2.45, -0.43, 2.11]
  direction:
    at: [-1, 0, 1]
    weight: [-1.31, -0.77, 0.83]
  type:
    at: [0, 0.25, 0.5, 0.75, 1]
    weight: [-0.53, -0.53, 0.0, 0.84, 1.14]
    share: [0.0734, 0.0549, 0.0757, 0.0917, 0.7043]
    refit: 0.792
  type_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-0.55, -0.55, 0.0, 0.0, 0.0]
  type_column_habit:
    at: [-3, -1, 0, 1, 3]
    weight: [-2.52, -0.18, 0.0, 0.34, 1.31]
  area:
    at: [0, 1, 2, 3, 4]
    weight: [-2.31, -1.55, -1.55, -0.27, 0.0]
    share: [0.0245, 0.0381, 0.0085, 0.0543, 0.8746]
    refit: 0.624
  area_beside_points:
    at: [0, 1, 2, 3, 4]
    weight: [-4.13, -2.56, -1.47, -0.69, 0.0]
    share: [0.0134, 0.0113, 0.0072, 0.0571, 0.9111]
    refit: 0.982
  distance:
    at: [0, 0.003, 0.02, 0.06, 0.2, 0.6, 2, 5, 12, 40, 150]
    weight: [3.44, 1.4, -0.36, -1.26, -2.46, -2.79, -2.79, -2.79, -2.79, -2.79, -2.79]
    share: [0.4493, 0.0733, 0.1691, 0.134, 0.0561, 0.0388, 0.0252, 0.0206, 0.015, 0.0122, 0.0063]
    refit: 1.0
  nearer:
    at: [0, 1, 3, 10, 50, 500]
    weight: [0.0, -0.5, -0.97, -0.97, -1.11, -1.92]
    share: [0.8012, 0.0748, 0.0467, 0.0367, 0.0309, 0.0097]
    refit: 0.371
  street:
    at: [0, 0.4, 1]
    weight: [-1.7, 0.25, 0.44]
  house_number:
    at: [0, 1]
    weight: [-1.7, 1.98]
  postcode:
    at: [0, 1]
    weight: [-2.96, 0.0]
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
    weight: [0, 5.3]
