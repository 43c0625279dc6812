package dev.tenon.expr;

import dev.tenon.value.Kind;
import dev.tenon.value.Zone;
import java.time.ZoneOffset;

/**
 * Between the clock times of a {@link Zone} and instants. Where the clocks skipped or repeated a
 * time, both engines take the later instant; the other one has the offset of a day before or after.
 */
final class LocalTimes {
  private static final long DAY = 24 * 60;

  private LocalTimes() {}

  /** A date is in no doubt, whatever the clocks did at midnight. */
  static Zone zoneOf(Value moment, Zone zone) {
    return moment.kind() == Kind.DATE ? Zone.of(zone.id(), Zone.ClockChange.LATER) : zone;
  }

  static Expr toUtc(Expr clock, Zone zone) {
    if (isFixed(zone)) {
      return plus(clock, -minutes(zone));
    }
    Expr later = Op.UTC_FROM_ZONE.of(clock, Expr.text(zone.id()));
    if (zone.change() != Zone.ClockChange.EARLIER) {
      return checked(later, clock, zone);
    }
    Expr before = byOffsetOf(clock, -DAY, zone);
    Expr after = byOffsetOf(clock, DAY, zone);
    return Op.IF.of(
        isUnclear(clock, zone), Op.IF.of(Op.GREATER.of(before, after), after, before), later);
  }

  static Expr fromUtc(Expr utc, Zone zone) {
    return isFixed(zone)
        ? plus(utc, minutes(zone))
        : Op.ZONE_FROM_UTC.of(utc, Expr.text(zone.id()));
  }

  /** A timestamp's text with the zone's offset, unless it has one. */
  static Expr withOffset(Expr text, Zone zone) {
    Expr id = Expr.text(zone.id());
    Expr hasOwn = Op.NULL_IF.of(Op.OFFSET.of(text), Expr.text("")).isFilled();
    if (isOffset(zone)) {
      return Op.IF.of(hasOwn, text, Op.APPEND.of(text, id));
    }
    Expr later = Op.WITH_OFFSET.of(text, id);
    Expr clock = Op.CLOCK.of(text);
    if (zone.change() != Zone.ClockChange.EARLIER) {
      return checked(later, clock.onlyIf(hasOwn.not()), zone);
    }
    Expr skipped = Op.GREATER.of(byOffsetOf(clock, -DAY, zone), byOffsetOf(clock, DAY, zone));
    Expr near = Op.IF.of(skipped, plus(clock, DAY), plus(clock, -DAY)).cast(StorageType.TEXT);
    Expr earlier = Op.APPEND.of(text, Op.OFFSET.of(Op.WITH_OFFSET.of(near, id)));
    return Op.IF.of(hasOwn.not().and(isUnclear(clock, zone)), earlier, later);
  }

  /** Stops the run at a skipped or repeated time that no read has seen. */
  private static Expr checked(Expr result, Expr clock, Zone zone) {
    if (zone.change() != null || (zone.surveyed() && zone.doubt() == null) || isFixed(zone)) {
      return result;
    }
    String message =
        "add %s or %s to the read, as the clocks of %s skipped or repeated"
            .formatted(Zone.EARLIER, Zone.LATER, zone.id());
    return Op.OR_STOP.of(
        Op.IF.of(isUnclear(clock, zone), Op.NULL.of(), result),
        clock.cast(StorageType.TEXT),
        Expr.text(message));
  }

  /** Whether the offsets of the days before and after differ, and both fit the time or neither. */
  private static Expr isUnclear(Expr clock, Zone zone) {
    Expr before = byOffsetOf(clock, -DAY, zone);
    Expr after = byOffsetOf(clock, DAY, zone);
    return Op.DIFFERENT
        .of(before, after)
        .and(
            Op.EQUAL.of(
                Op.EQUAL.of(fromUtc(before, zone), clock),
                Op.EQUAL.of(fromUtc(after, zone), clock)));
  }

  /** The instant of a time, by the offset that the zone has so many minutes away. */
  private static Expr byOffsetOf(Expr clock, long away, Zone zone) {
    return plus(Op.UTC_FROM_ZONE.of(plus(clock, away), Expr.text(zone.id())), -away);
  }

  private static Expr plus(Expr time, long minutes) {
    return Op.ADD_MINUTES.of(time, Expr.whole(minutes));
  }

  private static boolean isFixed(Zone zone) {
    return isOffset(zone) || zone.id().equals("UTC");
  }

  private static boolean isOffset(Zone zone) {
    return zone.id().equals("Z") || zone.id().startsWith("+") || zone.id().startsWith("-");
  }

  private static long minutes(Zone zone) {
    return isOffset(zone) ? ZoneOffset.of(zone.id()).getTotalSeconds() / 60 : 0;
  }
}
