# What the columns of a place list are called, in English, French, Portuguese, Spanish and Swahili, and in HXL.
# Case, accents, punctuation and word order do not count, and small slips are forgiven.

# Words that add nothing to a header, with the language codes and HXL tags that gazetteers add.
filler: [
  of, the, de, du, des, la, le, l, d, da, do, del, ya, wa, cha, en, fr, pt, loc, meta,
  health, sanitaire, sante, sanitaria, saude, salud, afya, org, unit,
]

# Words for what the list lists. "Facility type" is "type", and alone they mean the record's name.
subjects: [
  facility, facilities, facil, fac, hf, site, place, organisation, organization, orgunit,
  formation, fosa, structure, etablissement, unidade, estabelecimento, establecimiento, kituo,
]

# Words for "name". Alone they mean the record's name, and "District name" is "district".
naming: [name, nom, nome, nombre, jina, designation, designacao, denomination, libelle]

# Real words that are a slip away from one below, and must not be taken for it.
unrelated: [altitude, count, counts, status, latest, section, vocation, contract, reason, provider, provide, station]

# Each field's synonyms, the best first. The fields take their columns in the pack's order, so a word that two levels
# list, such as "county", goes to the wider one unless the file has something better for it.
synonyms:
  id: [uid, identifier, identifiant, identificador, unique id, record id, global id, uuid, guid, osm id, object id, fid]
  name: [
    name, nom, nome, nombre, official name, display name, full name, hospital name, clinic name, school name,
    facility, label, title,
  ]
  other_names: [
    other name, alternative name, alternative names, alternate name, alternate names, alt name, alt names, alias,
    aliases, also known as, aka, common name, local name, former name, old name, previous name, name 2, short name,
    autre nom, autres noms, nom alternatif, outro nome, outros nomes, nome alternativo, otros nombres,
  ]
  type: [tipo, aina, category, categorie, categoria, kind, amenity, healthcare, level, niveau, nivel, keph level]
  country: [pays, pais, nchi, admin 0, adm 0]
  admin1: [
    adm 1, admin level 1, state or region, state, province, provincia, region, regiao, etat, estado, mkoa, governorate,
    addr state, level 2, sub region, county, zone, departamento,
  ]
  admin2: [
    adm 2, admin level 2, lga, local government area, local government, district, distrito,
    wilaya, council, county, departement, prefecture, cercle, territoire, municipio, municipality, sub county,
    addr district, level 3, zone, woreda, province, constituency,
  ]
  admin3: [
    adm 3, admin level 3, ward, kata, payam, sub county, commune, comuna, sector, secteur, chiefdom, woreda,
    posto administrativo, aire, sous prefecture, arrondissement, sub district, level 4, traditional authority, parish,
  ]
  latitude: [
    lat, latitud, gps latitude, gps lat, geo lat, geo latitude, lat dd, latitude dd, decimal latitude, location latitude,
    geo point latitude, coordinates latitude, y, point y, y coord, y coordinate, coordonnee y, gps y, northing,
  ]
  longitude: [
    lon, long, lng, longitud, gps longitude, gps lon, gps long, geo lon, geo longitude, lon dd, long dd, longitude dd,
    decimal longitude, location longitude, geo point longitude, coordinates longitude, x, point x, x coord,
    x coordinate, coordonnee x, gps x, easting,
  ]
  address: [
    physical address, street address, adresse, endereco, morada, direccion, anwani, addr full, address 1,
    address line 1, street, addr street,
  ]
  postcode: [post code, postal code, zip, zip code, code postal, codigo postal, cep, addr postcode]
  phone: [
    phone number, telephone, telephone number, tel, telefone, telefono, simu, mobile, mobile number, phone no,
    contact number, contact phone, numero telephone,
  ]
  code: [mfl code, mfl, hfr code, national code, codigo, hmis code, nhfr code, mfl number, mfl id, dhis 2 code]
  point: [
    gps, geo point, coordinates, coordinate, coords, gps coordinates, geo coordinates, gps location, geo location,
    lat lon, lat long, lat lng, latitude longitude, geometry, geom, wkt, coordonnees, coordonnees gps, coordenadas,
    location, position, localisation, localizacao, geo code,
  ]
  path: [hierarchy, hierarchy path, full path, location hierarchy, hierarchie, hierarquia, chemin, caminho]
