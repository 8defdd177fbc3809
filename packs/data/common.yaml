# Each unit's size in the first unit of its kind.
units:
  mass: {mg: 1, mcg: 0.001, ug: 0.001, µg: 0.001, g: 1000, gm: 1000, gram: 1000, grams: 1000, kg: 1000000}
  volume: {ml: 1, cc: 1, cl: 10, l: 1000, ltr: 1000, litre: 1000, litres: 1000, liter: 1000, liters: 1000}
  length: {mm: 1, cm: 10, m: 1000, metre: 1000, metres: 1000, meter: 1000, meters: 1000}
  inches: {inch: 1, inches: 1, '"': 1}
  ounces: {oz: 1, lb: 16, lbs: 16}
  activity: {iu: 1, miu: 1000000}
  share: {"%": 1}
  storage: {mb: 1, gb: 1000, tb: 1000000}
  power: {w: 1, watt: 1, watts: 1, kw: 1000}
  voltage: {v: 1, volt: 1, volts: 1}
  charge: {mah: 1}
  frequency: {hz: 1, khz: 1000, mhz: 1000000, ghz: 1000000000}
  pixels: {mp: 1, megapixel: 1, megapixels: 1}
  count: {pack: 1, pk: 1, pcs: 1, pieces: 1, ct: 1}
  licences: {user: 1, users: 1}

# Words of a product's name, as the lexicon leaves them. Those on one line, without a comma between, mean the same.
# A product has one variant of each kind, though its name may leave that out.
variants:
  colour: [beige, black, blue, brown, cyan, gold, green, grey, magenta, orange, pink, purple, red, silver, white, yellow]
  size: [small, medium, large]
  form: [capsule, cream, drops, gel, inhaler, injection, ointment, pessary, suppository, suspension syrup, tablet]
  patient: [adult adults, paediatric pediatric child children, infant neonatal]
  platform: [linux, mac, playstation, wii, windows, xbox]
  edition: [basic, deluxe, enterprise, essentials, express, lite, platinum, premium premier, professional, standard, ultimate]
  language: [arabic, chinese, english, french, german, italian, japanese, portuguese, russian, spanish, swahili]

# A name that has none of a kind's words is taken to be of the plain product.
conditions:
  upgrade: [upgrade upsell]
  academic: [academic edu education educational student]
  bundle: [bundle combo twin]
  oem: [oem]
  used: [reconditioned refurbished used]
  release: [dispersible effervescent chewable]

# The first part of hosts at which anyone can have an address or a page.
shared_hosts: [
  aol, facebook, gmail, gmx, googlemail, hotmail, icloud, instagram, linkedin, live, mail, msn, outlook, proton,
  protonmail, qq, rocketmail, sites, twitter, x, yahoo, yandex, ymail, zoho,
]
