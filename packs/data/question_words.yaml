# The words by which Find takes free text apart. None of them is taken out of a name that the list has.

# What follows is likely to be the place that is asked about.
towards: [to, for, at, ship to, deliver to, consignee, destination, facility, pour, à, au, para, kwa]
# What follows is likely to be another place, or a person.
away: [from, by, via, near, opposite, behind, attn, attention, c/o, contact, signed, sender, supplier, depuis, kutoka]
# They only end one phrase and begin the next.
between: [
  in, "on", is, are, was, were, has, have, where, which, that, please, kindly, urgent, urgently, deliver, delivered, delivery,
  send, sent, ship, shipped, dispatch, dispatched, received, find, located, today, tomorrow, yesterday, before, livrer,
  dans, entregar, em, katika,
]
# Behind a number, they are an amount of goods.
units: [
  bags, bales, bottles, box, boxes, carton, cartons, cases, doses, kg, kits, litres, nets, packets, packs, pallets, pcs,
  pieces, sachets, tablets, tins, units, vials,
]
# What follows is a register's code.
code: [code, facility code, facility id, mfl, mfl code, uid, registration, barcode]
streets: [avenue, ave, boulevard, blvd, close, crescent, drive, expressway, highway, lane, rd, road, rua, rue, street, way]

# The field that an area is taken for, when its name does not decide it.
levels:
  admin1: [state, region, province, county, mkoa]
  admin2: [district, lga, local government, local government area, wilaya]
  admin3: [ward, subcounty, sub county, sub-county, kata]

# So that a country is not taken for an unknown state.
countries: [
  Algeria, Angola, Benin, Botswana, Burkina Faso, Burundi, Cabo Verde, Cameroon, Central African Republic, Chad, Comoros,
  Congo, Côte d'Ivoire, Democratic Republic of the Congo, Djibouti, DRC, Egypt, Equatorial Guinea, Eritrea, Eswatini,
  Ethiopia, Gabon, Gambia, Ghana, Guinea, Guinea-Bissau, Kenya, Lesotho, Liberia, Libya, Madagascar, Malawi, Mali,
  Mauritania, Mauritius, Morocco, Mozambique, Namibia, Niger, Nigeria, Rwanda, São Tomé and Príncipe, Senegal,
  Seychelles, Sierra Leone, Somalia, South Africa, South Sudan, Sudan, Tanzania, Togo, Tunisia, Uganda, Zambia, Zimbabwe,
]
