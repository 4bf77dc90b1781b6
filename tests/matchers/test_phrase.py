import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from functional_parsers import PhraseMatch, Reward, Tag, phrase_match

from ..effort import drawn

within = PhraseMatch(within=True)

SAME = [
    ("The Beatles.", "Beatles"),
    ("a tale of a tub", "Tale of Tub"),
    ("SÃO PAULO", "Sao Paulo"),
    ("Łódź", "lodz"),
    ("Straße", "strasse"),
    ("**“Hamlet”**", "Hamlet"),
    (r"\text{Paris}", "Paris"),
    ("U.S.A.", "USA"),
    ("J. R. R. Tolkien", "JRR Tolkien"),
    ("Spider-Man", "Spiderman"),
    ("Spider-Man", "spider man"),
    ("O’Neill", "O'Neill"),
    ("McDonald's", "McDonalds"),
    ("Simon & Garfunkel", "Simon and Garfunkel"),
    ("St. Louis", "Saint Louis"),
    ("cities", "city"),
    ("box", "boxes"),
    ("mice", "mouse"),
    ("ice-creams", "icecream"),
    ("twenty-one", "21"),
    ("two hundred and six bones", "206 bones"),
    ("one hundred thousand", "100,000"),
    ("a hundred", "100"),
    ("nineteen eighty-four", "1984"),
    ("three point one four", "3.14"),
    ("two-thirds", "2/3"),
    ("$2.5 million", "2,500,000 dollars"),
    ("minus forty", "−40"),
    ("-$5", "$-5"),
    (".5", "0.50"),
    ("50 percent", "50%"),
    ("twenty-first century", "21st century"),
    ("the 1990's", "1990s"),
    ("Henry the Eighth", "Henry VIII"),
    ("World War 2", "World War II"),
    ("B-12", "B12"),
    ("1979–80", "1979 to 1980"),
    ("July 4th, 1776", "4 July 1776"),
    ("the fourth of July, 1776", "1776-07-04"),
    ("Sept. 2001", "September of 2001"),
    ("The The", "the the"),
    ("!!!", "!!!"),
    ("北京。", "北京"),
    ("seven", 7),
    (7, "seven"),
]
# None of these names the reference, even as a part of a longer reply.
DIFFERENT = [
    ("Michelle Obama", "Barack Obama"),
    ("michelle obama", "barack obama"),
    ("Paris, Rome or Oslo", "Rome"),
    ("Paris, Rome or Oslo", "Paris"),
    ("It is either Rome or Oslo.", "Oslo"),
    ("I think that the animal in this picture is a cat or a dog", "cat"),
    ("5 or 6", "5"),
    ("not Paris", "Paris"),
    ("It isn't the **Nile**.", "Nile"),
    ("Lyon rather than Paris", "Paris"),
    ("Paris is wrong", "Paris"),
    ("non-metal", "metal"),
    ("Austria", "Australia"),
    ("Nigeria", "Niger"),
    ("Shakespear", "Shakespeare"),
    ("Marie", "Mary"),
    ("I ran", "Iran"),
    ("York", "New York"),
    ("York has a new mayor", "New York"),
    ("East Germany", "West Germany"),
    ("southern Italy", "northern Italy"),
    ("Paris, France", "Paris, Texas"),
    ("George Bush lived in Washington", "George Washington"),
    ("George H. W. Bush", "George W. Bush"),
    ("carbon monoxide", "carbon dioxide"),
    ("the speed of sound", "the speed of light"),
    ("the wavelength of light", "the speed of light"),
    ("acute kidney disease", "chronic kidney disease"),
    ("the ring finger", "the left ring finger"),
    ("Chile", "Chile and Argentina"),
    ("red and green", "red, green, blue"),
    ("Henry VII", "Henry VIII"),
    ("Henry", "Henry VIII"),
    ("World War II", "World War I"),
    ("Rocky II", "Rocky"),
    ("Apollo 12 flew 11 days later", "Apollo 11"),
    ("Python 3.1", "Python 3.10"),
    ("19450", "1945"),
    ("1990s", "1990"),
    ("fourth", "four"),
    ("twenty-five", "five"),
    ("five six", "11"),
    ("5 million", "5"),
    ("5 million", "5 billion"),
    ("five and a half", "5"),
    ("5 km", "5 miles"),
    ("€5", "$5"),
    ("-5", "5"),
    ("5", "-5"),
    ("- 5", "5"),
    ("–5", "5"),
    ("-(5)", "5"),
    ("minus five", "five"),
    ("3.5", "35"),
    ("3.5", "5"),
    ("1/2", "2"),
    ("10²", "102"),
    ("10²", "10"),
    ("2½", "21/2"),
    ("2½", "2"),
    ("10:30", "10"),
    ("<5", "5"),
    ("more than 5", "5"),
    ("5-10", "5"),
    ("U2", "2"),
    ("one of the best", "1"),
    ("two thirds", "2"),
    ("Toy Story 2", "Toy Story"),
    ("West Virginia", "Virginia"),
    ("It is an acid.", "sulfuric acid"),
    ("Ocean", "Pacific Ocean"),
    ("Mrs Smith", "Mr Smith"),
    ("I don't think it is Paris", "Paris"),
    ("July 5, 1776", "July 4, 1776"),
    ("July 4, 1777", "July 4, 1776"),
    ("1776", "July 4, 1776"),
    ("03/04/2020", "04/03/2020"),
    ("vitamin", "vitamin A"),
    ("vitamin B12", "vitamin B"),
    ("B minor", "A minor"),
    ("C", "C++"),
    ("C++", "C"),
    ("C#", "C"),
    ("A-", "A+"),
    ("O-", "O"),
    ("the", "a"),
    ("", "Paris"),
    ("...", "!!!"),
    ("कम", "काम"),
]
ONLY_WITHIN = [
    ("It is Oslo, I am sure.", "Oslo"),
    ("Not Bergen, but Oslo.", "Oslo"),
    ("It opened on October 16, 2004.", "October 2004"),
    ("That was 1757.", "in 1757"),
    ("Mercury is nearest.", "Mercury (planet)"),
    ("It went to Wilhelm Röntgen.", "Wilhelm Conrad Röntgen"),
    ("Dr. B. R. Ambedkar wrote it.", "Bhimrao Ramji Ambedkar"),
    ("Einstein", "Albert Einstein"),
    ("the city of Oslo", "Oslo, Norway"),
    ("Argentina and Chile", "Chile and Argentina"),
    ("the structure of DNA", "DNA structure"),
    ("It belonged to the Medicis.", "the Medici family"),
    ("It is by Rudyard Kipling.", "English author Rudyard Kipling"),
    ("in the 10th century", "the mid-10th century"),
    ("There are twelve.", "12 episodes"),
    ("The pole is called a quant or a spread.", "quant"),
    ("It was sung byNina Simone1.", "Nina Simone"),
    ("首都是北京。", "北京"),
]


@pytest.mark.parametrize(("answer", "reference"), SAME)
def test_spellings_of_one_thing_match(answer, reference):
    assert phrase_match(answer, reference) and phrase_match(reference, answer)
    assert within(answer, reference)


@pytest.mark.parametrize(("answer", "reference"), DIFFERENT)
def test_other_things_do_not_match(answer, reference):
    assert not phrase_match(answer, reference)
    assert not within(answer, reference)


@pytest.mark.parametrize(("answer", "reference"), ONLY_WITHIN)
def test_a_longer_reply_or_a_shortened_reference_needs_within(answer, reference):
    assert (phrase_match(answer, reference), within(answer, reference)) == (False, True)


@pytest.mark.parametrize("reference", [{"name": "Oslo"}, "", " ", [["Oslo"]]])
def test_a_reference_that_is_no_phrase_fails_the_grade(reference):
    assert Reward(Tag("a"), phrase_match).grade("<a>Oslo</a>", reference).status == "failed"


PIECES = "a the one second hundred and or not May 5 1999 - , . ( ) $ % ² é A II of Ann x".split()
texts = st.lists(st.sampled_from([*PIECES, " ", " ", " "]) | st.text(max_size=2), max_size=9)


@given(texts, texts, st.sampled_from(["", " "]))
@settings(max_examples=drawn(400))
def test_within_accepts_whatever_the_strict_match_does(one, other, gap):
    answer, reference = gap.join(one), gap.join(other)
    assert phrase_match(answer, reference) <= within(answer, reference)
    assert phrase_match(f"{reference}\n", reference) == bool(reference.strip())


@pytest.mark.parametrize("matcher", [phrase_match, within])
@pytest.mark.parametrize(
    ("answer", "reference"), [("5!", "5"), ("5", "5!"), ("5!!", "5!"), ("5‰", "5")]
)
def test_a_sign_that_changes_a_value_is_no_punctuation(matcher, answer, reference):
    assert not matcher(answer, reference)


def test_a_product_is_no_list():
    assert not phrase_match("2*3", "2, 3")


def test_an_exclamation_mark_that_ends_a_sentence_is_punctuation():
    assert within("It was 1969!", "1969")
    assert phrase_match("Apollo 13!", "Apollo 13")
