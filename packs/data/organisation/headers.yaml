# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [
  organisation, organization, org, company, supplier, vendor, business, firm, partner, site, fournisseur, entreprise,
]
naming: [name, nom, nome, nombre]
unrelated: [count, county, contract]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, code]
  name: [legal name, trading name, registered name, raison sociale, organisation]
  address: [
    street address, address 1, address line 1, physical address, street, street name, addr, adresse, endereco,
    direccion,
  ]
  city: [town, suburb, locality, ville, cidade, ciudad]
  postcode: [post code, postal code, zip, zip code, code postal, cep]
  country: [pays, pais]
  phone: [
    phone number, telephone, telephone number, tel, mobile, mobile number, phone no, contact number, telefone,
    telefono,
  ]
  email: [e mail, email address, e mail address, mail, courriel]
  website: [web site, web, url, homepage, domain]
  registration: [registration number, reg no, rc number, tax id, tax number, tin, vat number, duns, lei]
