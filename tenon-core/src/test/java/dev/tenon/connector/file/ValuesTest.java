package dev.tenon.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.Source;
import dev.tenon.value.ColumnTrait;
import dev.tenon.value.DeclaredType;
import dev.tenon.value.Digits;
import dev.tenon.value.Kind;
import dev.tenon.value.TypeDoubt;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables, a tilde parts the cells of the column under test. */
class ValuesTest extends FileFixture {

  private TestRead column(String separator, String cells) {
    return csv(
        Arrays.stream(cells.split("~", -1))
            .map(cell -> "k" + separator + quoted(cell))
            .collect(Collectors.joining("\n", "key" + separator + "v\n", "\n")));
  }

  private String cells(Source source) {
    return rows(source).stream().map(row -> row.get(1)).collect(Collectors.joining("~"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          , | 12~1.10~-3~1.5e3~.5~+7                | NUMBER    | 12~1.10~-3~1.5e3~.5~+7
          , | 1234567890123456789012345~ 7 ~8       | NUMBER    | 1234567890123456789012345~7~8
          , | 1,234.50~7~1,234~12,34,567~−2         | NUMBER    | 1234.50~7~1234~1234567~-2
          , | 1.234~950                             | NUMBER    | 1.234~950
          , | 1~NA~n/a~NULL~NaN~#N/A~  ~2           | NUMBER    | 1~~~~~~~2
          ; | 12,5~1.234,5~1 234,5~1.234~0,123      | NUMBER    | 12.5~1234.5~1234.5~1234~0.123
          ; | 1.234.567~1.234                       | NUMBER    | 1234567~1234
          ; | 1.234~0.125~1'234.50                  | NUMBER    | 1.234~0.125~1234.50
          ; | 1,5E+03~950~1 200                     | NUMBER    | 1.5E+03~950~1200
          , | 90210~007                             | CODE      | 90210~007
          , | 123456789012345678901234567890123456789 | CODE    | 123456789012345678901234567890123456789
          , | true~FALSE~ True                      | BOOLEAN   | true~false~true
          , | 2024-01-31~2024/01/31~31.01.2024~NA   | DATE      | 2024-01-31~2024-01-31~2024-01-31~
          , | 31 Jan 2024~Jan 31, 2024~1-FEB-2024   | DATE      | 2024-01-31~2024-01-31~2024-02-01
          , | Monday, March 4th, 2024~4 Sept. 2024  | DATE      | 2024-03-04~2024-09-04
          , | 01/02/2024~31/01/2024                 | DATE      | 2024-02-01~2024-01-31
          , | 1/2/2024~1/31/2024                    | DATE      | 2024-01-02~2024-01-31
          , | 01.02.2024~1.3.2024                   | DATE      | 2024-02-01~2024-03-01
          , | 01/01/2023~01/01/2024                 | DATE      | 2023-01-01~2024-01-01
          , | 2024-01-31T09:05~2024-02-29           | TIMESTAMP | 2024-01-31 09:05:00~2024-02-29 00:00:00
          , | 2024-01-31 09:05:00.250~2024-01-31 9:05:00.0 | TIMESTAMP | 2024-01-31 09:05:00.25~2024-01-31 09:05:00
          , | 1/31/2024 12:05 AM~1/31/2024 1:05:09 pm | TIMESTAMP | 2024-01-31 00:05:00~2024-01-31 13:05:09
          , | 2024-01-31T09:05Z~2024-01-31 09:05:00.10 +0530 | INSTANT | 2024-01-31T09:05Z~2024-01-31 09:05:00.10 +0530
          , | 2024-01-31 09:05:00 UTC               | INSTANT   | 2024-01-31 09:05:00Z
          , | NA~null~None~ x ~y                    | TEXT      | NA~null~None~ x ~y
          , | NA~NA                                 | TEXT      | NA~NA
          , | 12A~14C~1.2.3~2024.1.5~2023-02-29     | TEXT      | 12A~14C~1.2.3~2024.1.5~2023-02-29
          ; | 192.168.100.200~172.116.100.101       | TEXT      | 192.168.100.200~172.116.100.101
          , | 102 Garnet Road~+44 113 496 0001      | TEXT      | 102 Garnet Road~+44 113 496 0001
          , | `~ `                                  | EMPTY     | ~
          """)
  void aColumnIsTypedAndSpelledByAllItsValues(
      String separator, String saved, Kind kind, String read) {
    Source source = open(column(separator, saved));
    assertThat(type(source, 1).kind()).isEqualTo(kind);
    assertThat(type(source, 1).doubt()).isNull();
    assertThat(cells(source)).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          , | 7~1,234~5,678                     | READS_TWO_WAYS  | a.csv:3 holds "1,234"      | decimal:
          ; | 950~1.234                         | READS_TWO_WAYS  | a.csv:3 holds "1.234"      | decimal:
          , | 2024-05-06~01/02/2024             | READS_TWO_WAYS  | a.csv:3 holds "01/02/2024" | date_format:
          , | 31/01/24~15-Feb-24                | READS_TWO_WAYS  | a.csv:2 holds "31/01/24"   | date_format:
          , | 31/01/2024~1/31/2024              | READS_TWO_WAYS  | a.csv:3 holds "1/31/2024"  | date_format:
          , | 2024-01-01~soon~2024-06-01        | MOSTLY_DATES    | a.csv:3 holds "soon"       | blanks:
          , | 2024-01-01~unknown~unknown        | MOSTLY_DATES    | a.csv:3 holds "unknown"    | types: {v: text}
          , | 2024-01-01~2024-02-30~2024-06-01  | MOSTLY_DATES    | a.csv:3 holds "2024-02-30" | blanks:
          , | 2024-01-01T10:00Z~2024-01-01 10:00 | MOSTLY_DATES   | a.csv:3                    | zone:
          , | 1~NA~#DIV/0!~3                    | MOSTLY_NUMBERS  | a.csv:4 holds "#DIV/0!"    | blanks:
          , | 12,5~7                            | MOSTLY_NUMBERS  | a.csv:2 holds "12,5"       | decimal:
          ; | 12,5~12.5                         | MOSTLY_NUMBERS  | a.csv:3 holds "12.5"       | types:
          , | 007~N/A                           | MOSTLY_NUMBERS  | a.csv:3 holds "N/A"        | blanks:
          , | 7~$1,200.00                       | DRESSED_NUMBERS | a.csv:3 holds "$1,200.00"  | types: {v: number}
          , | (50.00)~12%~5 kg~5kg~EUR 5~5 €~5- | DRESSED_NUMBERS | a.csv:2 holds "(50.00)"    | types:
          ; | 123 456 789~987 654 321           | DRESSED_NUMBERS | a.csv:2                    | types:
          """)
  void aDoubtfulColumnStaysAsItWasRead(
      String separator, String saved, TypeDoubt.Cause cause, String cell, String option) {
    Source source = open(column(separator, saved));
    TypeDoubt doubt = type(source, 1).doubt();
    assertThat(type(source, 1).kind()).isEqualTo(Kind.TEXT);
    assertThat(doubt.cause()).isEqualTo(cause);
    assertThat(doubt.reason()).contains(cell);
    assertThat(doubt.hint()).contains(option);
    assertThat(cells(source)).isEqualTo(saved);
    assertThat(source.notes()).containsExactly("v stays text, as it " + doubt.reason());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          decimal     | .                  | 1,234~5                       | 1234~5
          decimal     | ,                  | 1,234~1.234~12,5              | 1.234~1234~12.5
          date_format | dd/MM/yyyy         | 01/02/2024~3/4/2024~2024-05-06 | 2024-02-01~2024-04-03~2024-05-06
          date_format | MM/dd/yyyy         | 01/02/2024 10:30              | 2024-01-02 10:30:00
          date_format | DD.MM.YY           | 01.02.49~01.02.50             | 2049-02-01~1950-02-01
          date_format | yyyyMMdd           | 20240131~NA                   | 2024-01-31~
          date_format | MMM yyyy           | jan 2024                      | 2024-01-01
          date_format | M/d/yy h:mm a      | 1/2/24 3:04 pm                | 2024-01-02 15:04:00
          date_format | dd/MM/yyyy HH:mmXXX | 01/02/2024 10:30+01:00       | 2024-02-01 10:30:00+01:00
          blanks      | unknown            | 1~Unknown~2                   | 1~~2
          blanks      | -999               | a~-999~ b                     | a~~ b
          zone        | Europe/Berlin      | 2024-01-01T10:00Z~2024-01-02  | 2024-01-01T10:00Z~2024-01-02 00:00:00
          """)
  void anOptionSettlesIt(String option, String value, String saved, String read) {
    Source source = open(column(",", saved).with(option, value));
    assertThat(type(source, 1).doubt()).isNull();
    assertThat(cells(source)).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NUMBER    | $1,200.00~($50.00)~-$3~$(4)~12%~7~NA | 1200.00~-50.00~-3~-4~0.12~7~
          NUMBER    | 5 kg~7.5kg~0                         | 5~7.5~0
          NUMBER    | 1.200,50 €~50,00- €                  | 1200.50~-50.00
          NUMBER    | 007~00.50                            | 7~0.50
          TEXT      | 1,234~ 7~NA~2024/01/31               | 1,234~ 7~NA~2024/01/31
          DATE      | 2024-01-31 00:00:00                  | 2024-01-31
          TIMESTAMP | 2024-01-31                           | 2024-01-31 00:00:00
          BOOLEAN   | TRUE~NA                              | true~
          """)
  void aDeclaredTypeSettlesIt(DeclaredType type, String saved, String read) {
    Source source = open(column(";", saved).typed("V", type));
    assertThat(type(source, 1).kind().name()).isEqualTo(type.name());
    assertThat(type(source, 1).doubt()).isNull();
    assertThat(cells(source)).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NUMBER  | 1~two                       | a.csv:3: "two" is not a number
          NUMBER  | $1~€2                       | a.csv:3: "€2" is in €
          NUMBER  | 950~1.5k                    | a.csv:3: "1.5k" has k
          NUMBER  | 1,234                       | decimal:
          DATE    | 2024-01-31~45322            | a.csv:3: "45322" is not a date
          DATE    | 2024-01-31 09:05            | has a time
          DATE    | 01/02/2024                  | date_format:
          BOOLEAN | true~maybe                  | a.csv:3: "maybe" is not a boolean
          """)
  void aValueThatDoesNotFitItsDeclaredTypeIsNamed(DeclaredType type, String saved, String message) {
    assertThat(refusal(column(",", saved).typed("v", type))).contains(message);
  }

  @Test
  void aCellThatContradictsTheOptionIsDoubted() {
    assertThat(
            type(open(column(",", "01/02/2024~31/01/2024").with("date_format", "MM/dd/yyyy")), 1)
                .doubt()
                .reason())
        .contains("31/01/2024");
    assertThat(type(open(column(";", "1,5~2.5").with("decimal", ",")), 1).doubt().reason())
        .contains("2.5");
  }

  @Test
  void severalDateFormatsAreTriedInOrder() {
    TestRead read =
        column(",", "01/02/2024~1/31/2024")
            .with("date_format", List.of("dd/MM/yyyy", "MM/dd/yyyy"));
    assertThat(cells(open(read))).isEqualTo("2024-02-01~2024-01-31");
  }

  @Test
  void aWrongOptionIsRefused() {
    TestRead read = column(",", "1");
    assertThat(refusal(read.with("date_format", "dd/mm/yyyy"))).contains("MM is the month");
    assertThat(refusal(read.with("decimal", "comma"))).contains("decimal: \",\"");
    assertThat(refusal(read.with("zone", "Europe/Berln"))).contains("Europe/Berlin");
    assertThat(refusal(read.with("sheet", "Data"))).contains("does not apply");
    assertThat(refusal(read.with("separator", "ab"))).contains("cannot be a separator");
    assertThat(refusal(read.typed("kye", DeclaredType.TEXT))).contains("did you mean key?");
  }

  @Test
  void ordinaryDataHasNoNeedlessTraits() {
    Source source =
        open(csv("n,price,word,day\n10,1.5,web shop,2024-01-31\n-7,20.25,phone,2024-02-01\n"));
    assertThat(type(source, 0).traits()).containsExactly(ColumnTrait.UNDECLARED);
    assertThat(type(source, 1).traits()).containsExactly(ColumnTrait.UNDECLARED);
    assertThat(type(source, 1).digits()).isEqualTo(new Digits(2, 2));
    assertThat(type(source, 2).traits()).containsExactly(ColumnTrait.UNDECLARED);
    assertThat(type(source, 3).traits()).isEmpty();
    assertThat(type(open(new TestRead("a.csv").typed("n", DeclaredType.NUMBER)), 0).traits())
        .isEmpty();
    assertThat(type(open(new TestRead("a.csv").with("zone", "+02")), 3).zone().id())
        .isEqualTo("+02:00");
  }
}
