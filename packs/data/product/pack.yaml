title: Products
noun: product
label: name
one_to_one: false
review_at: 0.2  # a product has many near twins, and a faint chance for each would flood the queue
lexicon_file: product_tokens.yaml

fields:
  name: {label: Name, kind: name, required: true, identifying: true}
  description: {label: Description, kind: text}
  manufacturer: {label: Manufacturer, kind: category, identifying: true}
  model: {label: Model number, kind: text, identifying: true}
  price: {label: Price, kind: text}
  barcode: {label: Barcode, kind: code, identifying: true}

similarities:
  name:
    {by: [ngrams, rare_words, numbers, variants, conditions], worth: 1, against: 6, vouches: true, ranks: true,
     with_encoder: true}
  name+model: {by: [model_codes, quantities], label: Codes and sizes, worth: 0.6, against: 4}
  name+manufacturer: {by: [rare_words, ngrams], label: Name with maker, worth: 0.3, against: 2}
  name~name+manufacturer+model+description:
    {by: [found_words, found_substance], label: Name in the other record, worth: 0, against: 2}
  description~name: {by: [model_codes], worth: 0.2, against: 1}
  description: {by: [rare_words], worth: 0.2, against: 0.5}
  manufacturer~name+manufacturer: {by: [contained_words], label: Manufacturer, values: 20, worth: 0.1, against: 1}
  price: {by: [ratio], values: 10, worth: 0.2, rescales: true}
  barcode: {by: [exact], values: 100000, worth: 1.3, against: 3, proposes: true, vouches: true}

search:
  name+manufacturer+model: {label: name, nearest: 8}
  name+description: {label: description, nearest: 3}

holds:
  - {reason: code, differs: barcode.exact}
  - {reason: quantity, differs: name+model.quantities, below: 1}
  - {differs: name.variants, below: 1, unless: {barcode.exact: 1}}
  - needs_any: {name.ngrams: 0.15, name+model.model_codes: 0.8, description~name.model_codes: 0.8, barcode.exact: 1}
  # Amoxicillin 500 mg capsules are much like ampicillin 500 mg capsules.
  - differs: name~name+manufacturer+model+description.found_substance
    below: 1
    unless: {name+model.model_codes: 1, barcode.exact: 1}

advice:
  uncertain: A model number or a barcode that both records share would settle it.
  differs: Another form, size or substance is another item. Check whether one is mistyped.
  rival: "Look for what tells the candidates apart: the model, the size, the colour or the pack."
