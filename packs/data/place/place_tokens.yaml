abbreviations:
  - {token: phc, expands_to: primary health centre}
generic_tokens: [primary, health, centre]
