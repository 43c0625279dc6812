package dev.tenon.value;

import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of all the cells of a column.
 *
 * @param digits for numbers and codes
 * @param zone what {@code zone:} named for dates and times that carry none
 * @param doubt only on text
 */
public record Type(
    Kind kind,
    Set<ColumnTrait> traits,
    Digits digits,
    @Nullable Zone zone,
    @Nullable TypeDoubt doubt)
    implements Serializable {

  public static final Type EMPTY = of(Kind.EMPTY, ColumnTrait.BLANKS);

  public Type {
    traits = Set.copyOf(traits);
  }

  public static Type of(Kind kind, ColumnTrait... traits) {
    return new Type(kind, Set.of(traits), Digits.NONE, null, null);
  }

  /** Text of which nothing is known. */
  public static Type anyText() {
    return new Type(Kind.TEXT, EnumSet.allOf(ColumnTrait.class), Digits.NONE, null, null);
  }

  /** Numbers that were worked out, and so are in their shortest spelling. */
  public static Type computed(Digits digits) {
    return new Type(Kind.NUMBER, Set.of(ColumnTrait.BLANKS), digits, null, null);
  }

  public boolean has(ColumnTrait trait) {
    return traits.contains(trait);
  }

  public Type with(ColumnTrait trait) {
    return with(Set.of(trait));
  }

  public Type with(Set<ColumnTrait> more) {
    Set<ColumnTrait> all = EnumSet.noneOf(ColumnTrait.class);
    all.addAll(traits);
    all.addAll(more);
    return new Type(kind, all, digits, zone, doubt);
  }

  public Type without(ColumnTrait trait) {
    Set<ColumnTrait> rest = EnumSet.noneOf(ColumnTrait.class);
    rest.addAll(traits);
    rest.remove(trait);
    return new Type(kind, rest, digits, zone, doubt);
  }

  /** Aims the fixes of its doubt, if it has one, at the step that read the column. */
  public Type readBy(String step) {
    return new Type(
        kind,
        traits,
        digits,
        zone == null ? null : zone.readBy(step),
        doubt == null ? null : doubt.readBy(step));
  }

  /** Equal for columns whose times can be compared as they are written. */
  public String zoneName() {
    return zone == null ? "" : zone.name();
  }

  /** For values that were worked out from this column's. */
  public Type withUnsurveyedZone() {
    return zone == null ? this : new Type(kind, traits, digits, zone.unsurveyed(), doubt);
  }

  public Type as(Kind other) {
    return new Type(other, traits, digits, zone, null);
  }
}
