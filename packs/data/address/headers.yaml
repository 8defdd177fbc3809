# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [delivery, site]
naming: [name, nom, nome, nombre]
unrelated: [altitude, status, country]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, reference]
  flat: [flat number, apartment, apt, unit, suite]
  house_number: [house no, street number, street no, building number, numero]
  address: [
    street address, address 1, address line 1, physical address, street, street name, addr, adresse, endereco,
    direccion, full address,
  ]
  city: [town, suburb, locality, ville, cidade, ciudad]
  postcode: [post code, postal code, zip, zip code, code postal, cep]
  admin1: [state, region, province, county]
  latitude: [lat, y]
  longitude: [lon, long, lng, x]
