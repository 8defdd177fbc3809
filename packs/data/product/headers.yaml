# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [product, item, commodity, article, drug, medicine, produit]
naming: [name, nom, nome, nombre]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, code, sku]
  name: [title, generic name, designation, libelle, product]
  description: [details, long description, specification, descricao]
  manufacturer: [brand, maker, make, mfr, fabricant, marque]
  model: [model number, model no, modelno, mpn, part number, catalogue number]
  price: [unit price, cost, unit cost, prix, preco, precio]
  barcode: [barcode, bar code, gtin, ean, upc]
