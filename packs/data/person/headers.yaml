# What the columns are called. The sections are those of place/headers.yaml.
filler: [of, the, de, du, des, la, le, d]
subjects: [person, staff, employee, worker, patient, client, member]
naming: [name, nom, nome, nombre]
unrelated: [status]

synonyms:
  id: [uid, identifier, unique id, record id, rec id, uuid, ref, code]
  given_name: [first name, firstname, forename, given names, fname, prenom]
  middle_name: [middle names, other names, second name]
  surname: [last name, lastname, family name, lname, nom famille, apellido, apelido]
  name: [full name, fullname, names, nom complet, person]
  birth_date: [dob, birthday, born, date naissance, data nascimento, fecha nacimiento]
  sex: [gender, sexe, sexo]
  house_number: [house no, street number, street no, building number, numero]
  address: [
    street address, address 1, address line 1, physical address, street, street name, addr, adresse, endereco,
    direccion,
  ]
  city: [town, suburb, locality, ville, cidade, ciudad]
  postcode: [post code, postal code, zip, zip code, code postal, cep]
  admin1: [state, region, province, county]
  phone: [
    phone number, telephone, telephone number, tel, mobile, mobile number, phone no, contact number, telefone,
    telefono,
  ]
  email: [e mail, email address, e mail address, mail, courriel]
  identity_number: [national id, national id number, id number, identity number, nin, ssn, soc sec id, passport number]
