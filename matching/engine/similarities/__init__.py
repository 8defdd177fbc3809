"""The kinds of similarity that a pack can declare for a field."""

from matching.engine.similarities import characters, contacts, finding, marks, meaning, numbers, people, wording
from matching.engine.similarities.base import Similarity, Values

__all__ = ["SIMILARITIES", "Similarity", "Values"]

SIMILARITIES: dict[str, type[Similarity]] = {
    "exact": characters.Exact,
    "not_missing": characters.NotMissing,
    "levenshtein": characters.Levenshtein,
    "slips": characters.Slips,
    "jaro_winkler": characters.JaroWinkler,
    "partial": characters.Partial,
    "token_sort": characters.TokenSort,
    "token_set": characters.TokenSet,
    "partial_token_set": characters.PartialTokenSet,
    "ngrams": characters.Ngrams,
    "acronym": characters.Acronym,
    "rare_words": wording.RareWords,
    "contained_words": wording.ContainedWords,
    "found_words": finding.FoundWords,
    "found_substance": finding.FoundSubstance,
    "near_words": wording.NearWords,
    "person_name": people.PersonName,
    "no_other_name": people.NoOtherName,
    "legal_name": wording.LegalName,
    "encoder": meaning.Encoded,
    "euclidean": numbers.Euclidean,
    "gaussian": numbers.Gaussian,
    "ratio": numbers.Ratio,
    "date": numbers.Date,
    "distance": numbers.Distance,
    "phone": contacts.Phone,
    "email": contacts.Email,
    "domain": contacts.Domain,
    "model_codes": marks.ModelCodes,
    "quantities": marks.Quantities,
    "numbers": marks.Numbers,
    "qualifiers": marks.Qualifiers,
    "kinds": marks.Kinds,
    "variants": marks.Variants,
    "conditions": marks.Conditions,
}
