package dev.tenon.value;

import dev.tenon.problem.Fix;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a read's {@code zone} and {@code clock_change} say of times that carry no offset.
 *
 * <pre>
 * in Berlin                     earlier   later
 * 2024-03-31 02:30, skipped     00:30Z    01:30Z
 * 2024-10-27 02:30, repeated    00:30Z    01:30Z
 * </pre>
 *
 * @param id an IANA id, or an offset like {@code +02:00}
 * @param surveyed whether a read has looked at every time, so that no row needs checking
 * @param doubt about the first skipped or repeated time that the read saw
 */
public record Zone(
    String id, @Nullable ClockChange change, boolean surveyed, @Nullable TypeDoubt doubt)
    implements Serializable {
  public static final Fix EARLIER = Fix.of("Take the earlier instant", "clock_change", "earlier");
  public static final Fix LATER = Fix.of("Take the later instant", "clock_change", "later");

  /** Which of the offsets, before and after a change of the clocks, a time within it has. */
  public enum ClockChange {
    EARLIER,
    LATER
  }

  public static Zone of(String id, @Nullable ClockChange change) {
    return new Zone(id, change, false, null);
  }

  /** For times that were worked out, and so may be new ones. */
  public Zone unsurveyed() {
    return of(id, change);
  }

  /** For the times of two columns in this zone together. */
  public Zone and(Zone other) {
    return new Zone(id, change, surveyed && other.surveyed, doubt == null ? other.doubt : doubt);
  }

  Zone readBy(String step) {
    return doubt == null ? this : new Zone(id, change, surveyed, doubt.readBy(step));
  }

  /** Null if the clocks skipped or repeated the time, and {@link #change} does not settle it. */
  public @Nullable OffsetDateTime instantOf(LocalDateTime time) {
    ZoneOffsetTransition shift = ZoneId.of(id).getRules().getTransition(time);
    if (shift == null) {
      return time.atZone(ZoneId.of(id)).toOffsetDateTime();
    }
    ZoneOffset offset =
        shift.isGap() == (change == ClockChange.LATER)
            ? shift.getOffsetBefore()
            : shift.getOffsetAfter();
    return change == null ? null : time.atOffset(offset);
  }

  /** The same for zones in which each time means the same instant. */
  public String name() {
    return change == null ? id : id + ", " + change.name().toLowerCase(Locale.ROOT);
  }
}
