package dev.tenon.spark.files.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.value.Digits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Spells the values of one primitive type as the embedded engine does. */
final class ParquetValues {
  private static final int JULIAN_EPOCH = 2_440_588;

  /** DuckDB's JSON has decimals by way of a double, but for those between this and 38 digits. */
  private static final int DIGITS_OF_A_DOUBLE = 15;

  private final PrimitiveTypeName physical;
  private final @Nullable LogicalTypeAnnotation logical;
  private final boolean trimsZeros;
  private final boolean floating;

  /**
   * @param trimsZeros whether a decimal's trailing zeros are only padding
   */
  ParquetValues(PrimitiveType type, boolean trimsZeros) {
    physical = type.getPrimitiveTypeName();
    logical = type.getLogicalTypeAnnotation();
    this.trimsZeros = trimsZeros;
    floating =
        physical == PrimitiveTypeName.DOUBLE
            || physical == PrimitiveTypeName.FLOAT
            || logical instanceof Float16LogicalTypeAnnotation;
  }

  /** Whether they are numbers, booleans, dates or timestamps. */
  boolean isTyped() {
    boolean bytes =
        physical == PrimitiveTypeName.BINARY || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    return bytes
        ? floating || logical instanceof DecimalLogicalTypeAnnotation
        : !(logical instanceof TimeLogicalTypeAnnotation);
  }

  String cell(Group group, int field) throws IOException {
    if (logical == null && !isTyped()) {
      byte[] bytes = group.getBinary(field, 0).getBytes();
      String decoded = new String(bytes, UTF_8);
      if (Arrays.equals(decoded.getBytes(UTF_8), bytes)
          && decoded.chars().allMatch(each -> each >= ' ' || "\t\n\r".indexOf(each) >= 0)) {
        return decoded;
      }
    }
    String text = text(group, field, 0);
    return floating && text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }

  String json(Group group, int field, int index) throws IOException {
    if (floating
        || (logical instanceof DecimalLogicalTypeAnnotation decimal
            && (decimal.getPrecision() <= DIGITS_OF_A_DOUBLE
                || decimal.getPrecision() > Digits.MOST))) {
      return FloatText.json(toDouble(group, field, index));
    }
    String text = text(group, field, index);
    boolean temporal =
        physical == PrimitiveTypeName.INT96
            || logical instanceof DateLogicalTypeAnnotation
            || logical instanceof TimestampLogicalTypeAnnotation;
    return (isTyped() && !temporal) || logical instanceof JsonLogicalTypeAnnotation
        ? text
        : NestedJson.string(text);
  }

  String text(Group group, int field, int index) throws IOException {
    if (floating) {
      double value = toDouble(group, field, index);
      return physical == PrimitiveTypeName.FLOAT || logical instanceof Float16LogicalTypeAnnotation
          ? FloatText.text((float) value)
          : FloatText.text(value);
    } else if (logical instanceof DecimalLogicalTypeAnnotation type) {
      BigDecimal value = decimal(group, field, index, type.getScale());
      return (trimsZeros ? value.stripTrailingZeros() : value).toPlainString();
    }
    return switch (physical) {
      case BOOLEAN -> Boolean.toString(group.getBoolean(field, index));
      case INT32 -> {
        int value = group.getInteger(field, index);
        yield whole(isUnsigned() ? Integer.toUnsignedLong(value) : value);
      }
      case INT64 -> whole(group.getLong(field, index));
      case INT96 -> {
        ByteBuffer bytes = littleEndian(group.getInt96(field, index));
        long nanos = bytes.getLong();
        long days = Integer.toUnsignedLong(bytes.getInt()) - JULIAN_EPOCH;
        yield ParquetTimes.date(days + Math.floorDiv(nanos, ParquetTimes.NANOS_A_DAY))
            + " "
            + ParquetTimes.time(Math.floorMod(nanos, ParquetTimes.NANOS_A_DAY), ParquetTimes.NANOS);
      }
      default -> bytes(group.getBinary(field, index));
    };
  }

  private double toDouble(Group group, int field, int index) {
    if (logical instanceof DecimalLogicalTypeAnnotation type) {
      return decimal(group, field, index, type.getScale()).doubleValue();
    }
    return switch (physical) {
      case DOUBLE -> group.getDouble(field, index);
      case FLOAT -> group.getFloat(field, index);
      default -> FloatText.ofHalf(littleEndian(group.getBinary(field, index)).getShort());
    };
  }

  private BigDecimal decimal(Group group, int field, int index, int scale) {
    return switch (physical) {
      case INT32 -> BigDecimal.valueOf(group.getInteger(field, index), scale);
      case INT64 -> BigDecimal.valueOf(group.getLong(field, index), scale);
      default -> new BigDecimal(new BigInteger(group.getBinary(field, index).getBytes()), scale);
    };
  }

  private boolean isUnsigned() {
    return logical instanceof IntLogicalTypeAnnotation type && !type.isSigned();
  }

  private String whole(long value) {
    if (logical instanceof DateLogicalTypeAnnotation) {
      return ParquetTimes.date(value);
    } else if (logical instanceof TimeLogicalTypeAnnotation type) {
      return ParquetTimes.time(value, perSecond(type.getUnit()))
          + (type.isAdjustedToUTC() ? "+00" : "");
    } else if (logical instanceof TimestampLogicalTypeAnnotation type) {
      // DuckDB has no instants finer than microseconds.
      return type.isAdjustedToUTC() && type.getUnit() == TimeUnit.NANOS
          ? ParquetTimes.timestamp(value / 1000, ParquetTimes.MICROS, "+00")
          : ParquetTimes.timestamp(
              value, perSecond(type.getUnit()), type.isAdjustedToUTC() ? "+00" : "");
    }
    return isUnsigned() ? Long.toUnsignedString(value) : Long.toString(value);
  }

  private static long perSecond(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1000;
      case MICROS -> ParquetTimes.MICROS;
      case NANOS -> ParquetTimes.NANOS;
    };
  }

  private String bytes(Binary value) throws IOException {
    if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation) {
      String text = new String(value.getBytesUnsafe(), UTF_8);
      if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), value.getBytes())) {
        throw new IOException("a column of text is not UTF-8");
      }
      return text;
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      ByteBuffer bytes = ByteBuffer.wrap(value.getBytes());
      return new UUID(bytes.getLong(), bytes.getLong()).toString();
    } else if (logical instanceof IntervalLogicalTypeAnnotation) {
      ByteBuffer bytes = littleEndian(value);
      return ParquetTimes.interval(
          bytes.getInt(), bytes.getInt(), Integer.toUnsignedLong(bytes.getInt()));
    }
    StringBuilder text = new StringBuilder();
    for (byte each : value.getBytesUnsafe()) {
      boolean plain = each >= ' ' && each <= '~' && "\\'\"".indexOf(each) < 0;
      text.append(plain ? Character.toString(each) : "\\x%02X".formatted(each));
    }
    return text.toString();
  }

  private static ByteBuffer littleEndian(Binary value) {
    return ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
  }
}
