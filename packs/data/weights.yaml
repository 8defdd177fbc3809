# For a pack without weights of its own: two records are as unlikely to be twins as the lists are long.
base: 0.0
within_one_list: 0.0
overlap: 1.0
curves:
  narrows:
    at: [0, 20]
    weight: [0, 20]
