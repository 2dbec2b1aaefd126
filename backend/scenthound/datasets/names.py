"""What a column's header, or the look of a text, says about it."""

import re

# Added to the name of a user's column where a computed descriptor has the same.
OWN_SUFFIX = " (file)"

_IDENTIFIER = re.compile(
    r"(.*[ _.-])?(id|cids?|cas|casrn|inchi|inchi_?key)([ _.-]*(no\.?|number|rn|#))?"
    r"|stimulus|stimuli|(compound|mol|molecule|sample|chembl|row)id",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"(chemical|compound|molecule|odou?r|odorant|iupac|common|trade|sample|other)?[ _.-]?name"
    r"|nom|title|molecule|molécule|compound|odou?rant",
    re.IGNORECASE,
)
# "nO" is Dragon's count of oxygens, and a carbon number is no serial number.
_COUNTER = re.compile(
    r"(?!(?-i:nO)$)(no\.?|nr\.?|n°|#|index|idx|row|number|key|code|sample|unnamed: \d+|column 1)"
    r"|serial|entry|record|item|obs|s/n|pubchem|fema"
    r"|(compound|mol|molecule|sample|serial|entry|record|row|catalog)[ _.-]?(number|num|no|#)"
    r"|(?!atom|bond|carbon|chain|mass|ring)(.*(?-i:[a-z](Num|No|ID|Id))|.*[ _](no\.?|nr\.?|code))",
    re.IGNORECASE,
)
_LABEL_WORDS = re.compile(
    r"(.*[ _])?(odou?rs?|odeurs?|smells?|scents?|aromas?|flavou?rs?|labels?|tags?|descriptors?"
    r"|qualit(y|ies)|percepts?|class(es)?|target)"
    r"([ _](words?|notes?|types?|filtered|list|terms?))?",
    re.IGNORECASE,
)
_PROSE = re.compile(r"(.*[ _])?(descriptions?|comments?|remarks?|notes?|text)", re.IGNORECASE)
_SPLIT = re.compile(r".*train.?test.*|(.*_)?(cv_?\d+|fold_?\d*|split)", re.IGNORECASE)
_DATE = re.compile(
    r"(?i:(?<![a-z])(?<!\bto.)(dates?|datum|fecha|timestamp|datetime|dob)(?![a-z]))|[a-z]Date"
)
_SETUP = re.compile(
    r"(dilution|concentration|conc|dose|solvent|batch|supplier)([\W_].*)?", re.IGNORECASE
)
_NUMBERED = r"[ _]?(id|#|no\.?|nr\.?|number|code)?"
_PERSON = re.compile(rf"(subject|participant|panell?ist|assessor|rater){_NUMBERED}", re.IGNORECASE)
_SPECIMEN = re.compile(rf"(animal|mouse|rat|patient){_NUMBERED}", re.IGNORECASE)
_TRIAL = re.compile(rf"(replicate|rep|trial|session)s?{_NUMBERED}", re.IGNORECASE)
_SMILES = re.compile(r"(?=.*[CcNOS])(Cl|Br|[BCNOPSFIbcnops]|\[[^\]\s]+\]|[-=#$:/\\.()%\d])+")


def is_subject(header: str) -> bool:
    return bool(_PERSON.fullmatch(header) or _SPECIMEN.fullmatch(header))


def is_also_a_kind(header: str) -> bool:
    """The subject “history” and the animal “cat” are nobody."""
    return header.lower() in ("subject", "animal")


def is_identifier(header: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(header))


def is_name(header: str) -> bool:
    return bool(_NAME.fullmatch(header))


def may_count_rows(header: str) -> bool:
    """An identifier, provided that no value repeats."""
    return bool(_COUNTER.fullmatch(header))


def is_label_words(header: str) -> bool:
    return bool(_LABEL_WORDS.fullmatch(header))


def is_prose(header: str) -> bool:
    return bool(_PROSE.fullmatch(header))


def is_data_split(header: str) -> bool:
    return bool(_SPLIT.fullmatch(header))


def is_date(header: str) -> bool:
    return bool(_DATE.search(header))


def is_setup(header: str) -> bool:
    """How a stimulus was given, as against what came of it."""
    return bool(_SETUP.fullmatch(header))


def is_person(header: str) -> bool:
    return bool(_PERSON.fullmatch(header))


def is_trial(header: str) -> bool:
    """Says which of several measurements of one stimulus a row is."""
    return is_person(header.removesuffix("s")) or bool(_TRIAL.fullmatch(header))


def is_structure(header: str) -> bool:
    return "smiles" in header.lower() or header.lower() == "smi"


def is_familiar(header: str) -> bool:
    """A word that is likelier to head a column than to stand in a title or a cell."""
    # “No odor” and “first class” are values.
    one_word = " " not in header and is_label_words(header)
    return one_word or is_identifier(header) or is_name(header) or is_structure(header)


def looks_like_smiles(text: str) -> bool:
    """Made of SMILES tokens only. RDKit has the last word."""
    return len(text) < 2_000 and bool(_SMILES.fullmatch(text))
