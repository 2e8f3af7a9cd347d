"""What a column's heading means, in the languages and the school systems that we know of."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import Final


class Kind(Enum):
    NAME = auto()
    """The whole name, or beside another part the rest of it: "Nom" beside "Prénom"."""
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    NICKNAME = auto()
    CLASS = auto()
    YEAR = auto()
    ID = auto()
    EMAIL = auto()
    ROLE = auto()
    ADULT = auto()
    """Anything about someone other than the pupil."""
    PRIVATE = auto()
    OTHER = auto()
    UNKNOWN = auto()


class Rank(IntEnum):
    """Of two columns of one kind, the lower is what the child is called."""

    PREFERRED = auto()
    PLAIN = auto()
    LEGAL = auto()


@dataclass(frozen=True, slots=True)
class Heading:
    kind: Kind
    rank: Rank = Rank.PLAIN
    names_pupil: bool = False
    """Whether it says whose it is, as "Student name" does and "Name" does not."""
    is_sure: bool = True
    """False if it could be a child's name, as "Nia" and "Luc Parent" could."""

    @property
    def is_known(self) -> bool:
        return self.is_sure and self.kind is not Kind.UNKNOWN

    @property
    def is_name(self) -> bool:
        return self.kind in (Kind.NAME, Kind.GIVEN, Kind.FAMILY, Kind.NICKNAME)


def folded(text: str) -> str:
    """Small letters and digits, with no accents, and one space for anything else.

    >>> folded("Prénom de l'élève")
    'prenom de l eleve'
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(it for it in letters if not unicodedata.combining(it))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _words(text: str) -> list[str]:
    return folded(text).split()


def _any_of(text: str) -> re.Pattern[str]:
    return re.compile("|".join(sorted(_words(text), key=len, reverse=True)))


# A heading is looked up without its spaces, its small words and its word for a pupil.
# untranslated: what files say
_HEADINGS: Final = {
    Kind.NAME: """
        name names fullname completename displayname lastfirst firstlast lastnamefirstname
        firstnamelastname firstlastname lastfirstname surnameforename forenamesurname namesurname
        surnamefirstname firstnamesurname lastfirstmiddle sortablename who
        nombre nombres nombrecompleto nombreapellidos nombreapellido apellidosnombre apellidonombre
        apellidosnombres nombresapellidos nom noms nomcomplet nomprenom prenomnom nomprenoms
        namen vollständigername namevorname vornamename vornachname nachnamevorname vornamenachname
        nome nomecompleto cognomenome nomecognome naam imięnazwisko nazwiskoimię фио
        氏名 名前 お名前 なまえ 姓名 名字 이름 성명 الاسم اسم الاسمالكامل الاسمالثلاثي الاسمالرباعي
        الاسمواللقب أسماء الأسماء
    """,
    Kind.GIVEN: """
        first firstname firstnames forename forenames given givenname givennames christianname fname
        primernombre nombrepila prénom prénoms prénom1 vorname vornamen primeironome voornaam imię
        имя 名 الاسمالأول الاسمالشخصي
    """,
    Kind.MIDDLE: """
        middle middlename middlenames middleinitial segundonombre prénom2 zweitname отчество
    """,
    Kind.FAMILY: """
        last lastname surname surnames familyname lname secondname apellido apellidos primerapellido
        apellido1 1erapellido apellidopaterno nomfamille nachname familienname cognome sobrenome
        achternaam nazwisko фамилия 姓 氏 苗字 姓氏 성 اسمالعائلة العائلة اللقب الاسمالأخير
        الاسمالعائلي النسب
    """,
    Kind.SECOND_FAMILY: "segundoapellido apellido2 2oapellido apellidomaterno",
    Kind.NICKNAME: """
        nickname alias screenname gamertag apodo pseudo surnom spitzname ニックネーム 昵称
    """,
    Kind.CLASS: """
        class classname classes form formgroup reg reggroup registrationgroup registrationform
        tutorgroup homeroom section group clase grupo unidad classe division groupe klasse
        lerngruppe turma klas klasa класс クラス 組 学級 班级 班級 班 반 الصف الفصل الشعبة القسم
    """,
    Kind.YEAR: """
        year yeargroup ncyear grade gradelevel curso grado niveau jahrgang stufe 学年 年 年级 年級
    """,
    Kind.ID: """
        id upn uln adno admissionno admissionnumber arborid sisid sisuserid userid sourcedid localid
        stateid idnumber uniquenumber matrícula nia nie expediente ine identifiant numéronational
        学籍番号 学号 學號 学籍号 학번 الرقمالأكاديمي
    """,
    Kind.EMAIL: """
        email emailaddress mail correo correoelectrónico courriel adresseemail emailadresse メール
        メールアドレス 邮箱 البريدالإلكتروني
    """,
    Kind.ROLE: "role usertype rol rolle",
    Kind.PRIVATE: """
        dob datebirth birthdate birthday born age gender sex address postcode phone telephone mobile
        ethnicity religion medical allergies sen password fechanacimiento edad sexo dirección
        teléfono datenaissance néle sexe adresse geburtsdatum geburtstag geschlecht anschrift
        telefon 生年月日 性別 住所 性别 出生日期 地址 电话 تاريخالميلاد الجنس العنوان
    """,
    Kind.OTHER: """
        no nr num number numéro house team school schoolname teamname username notes comments score
        status date city town country colour color subject bemerkung observaciones
        番号 出席番号 序号 座號 ふりがな フリガナ 備考 备注 الرقم رقم ملاحظات
    """,
}
_KINDS: Final = {word: kind for kind, text in _HEADINGS.items() for word in _words(text)}
# untranslated: what files say
_SMALL_WORDS: Final = frozenset(_words("s of the and de del la l d du des der et y und e i"))
# untranslated: what files say
_PUPIL: Final = _any_of("""
    pupil pupils student students child children childs learner learners player players participant
    participants member members alumno alumna alumnos alumnas alumnado estudiante estudiantes élève
    élèves enfant schüler schülerin schülerinnen schülers kind kindes aluno alunno studente leerling
    entrant entrants attendee attendees person people teilnehmer jugador jugadores joueur joueurs
    uczeń ученик 生徒 児童 学生 學生 학생 الطالب الطالبة الطلاب التلميذ التلميذة
""")
# untranslated: what files say
_PREFERRED: Final = _any_of("""
    preferred chosen knownas goesby preferido usage usuel rufname roepnaam 通称
""")
_ENDING: Final = re.compile(r"[/(*:]-?(as?|e|s|in|innen)\b\)?")
"""As in "Alumno/a" and "Forename(s)"."""
_LEGAL: Final = _any_of("legal official")
# untranslated: what files say
_ADULT_WORDS: Final = frozenset(
    _words("""
    parent parents guardian guardians carer carers mother father mum mom dad teacher teachers tutor
    staff contact contacts emergency doctor sibling siblings instructor coach advisor counselor
    assistant padre madre padres tutora tutores profesor profesora profesores docente maestro
    maestra apoderado acudiente responsable responsables resp père mère professeur enseignant tuteur
    mutter vater учитель родитель الأب الأم ولي المعلم المعلمة
""")
)
# These languages write a compound as one word.
# untranslated: what files say
_ADULT_STEMS: Final = _any_of("""
    eltern erziehungsber sorgeber lehrer lehrkr klassenleit ansprechp
    保護者 担任 教員 先生 家长 家長 监护人 父亲 母亲 老师 老師 教师 班主任 보호자 담임
""")


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading:
    """
    >>> heading_of("Pupil's Legal Surname").kind, heading_of("Parent surname").kind
    (<Kind.FAMILY: 4>, <Kind.ADULT: 12>)
    """
    # What follows in brackets is often only advice, as in "Name (in capitals)".
    whole = _look_up(cell)
    return _look_up(re.split(r"[(\[\uff08]", cell)[0]) if whole.kind is Kind.UNKNOWN else whole


def _look_up(cell: str) -> Heading:
    words = _words(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", _ENDING.sub("", cell)))
    # A small word at the end is an initial, as in "Student A".
    words = [word for word in words[:-1] if word not in _SMALL_WORDS] + words[-1:]
    key = "".join(words)
    if kind := _KINDS.get(key) or _KINDS.get("".join(_words(cell))):
        return Heading(kind, is_sure=not re.fullmatch("[A-Z][a-z]{2}", cell))
    if _ADULT_WORDS.intersection(words) or _ADULT_STEMS.search(key):
        rest = "".join(it for it in words if it not in _ADULT_WORDS and not it.isdigit())
        rest = _ADULT_STEMS.sub("", rest)
        return Heading(Kind.ADULT, is_sure=not rest or rest in _KINDS)
    key, pupil = _PUPIL.subn("", key)
    key, preferred = _PREFERRED.subn("", key)
    key, legal = _LEGAL.subn("", key)
    rank = Rank.PREFERRED if preferred else Rank.LEGAL if legal else Rank.PLAIN
    kind = _KINDS.get(key, Kind.UNKNOWN)
    if preferred and key in ("", "name", "nombre"):
        kind = Kind.GIVEN
    elif preferred and key == "nom":
        kind = Kind.FAMILY
    elif pupil and key in ("", "名"):
        kind = Kind.NAME
    elif pupil and key in ("no", "nr", "number", "nummer", "numero", "code", "番号", "رقم"):
        kind = Kind.ID
    return Heading(kind, rank, bool(pupil))
