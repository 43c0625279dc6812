package dev.tenon.spark.files.parquet;

import dev.tenon.format.address.Address;
import dev.tenon.format.cell.RowBuffer;
import dev.tenon.format.csv.EngineCsvRecords;
import dev.tenon.format.parquet.ParquetSchema;
import dev.tenon.format.parquet.ParquetType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes rows of text as Parquet, in the types that the embedded engine would give them. */
final class ParquetOutput extends WriteSupport<RowBuffer> {
  private static final long GROUP_BYTES = 32 << 20;
  private static final int LONG_DIGITS = 18;
  private static final int WIDE_DECIMAL_BYTES = 16;

  private final ParquetSchema schema;
  private final ParquetType.Form[] forms;
  private @Nullable RecordConsumer consumer;

  private ParquetOutput(ParquetSchema schema) {
    this.schema = schema;
    forms = schema.types().stream().map(ParquetType::form).toArray(ParquetType.Form[]::new);
  }

  static void write(EngineCsvRecords rows, ParquetSchema schema, Address target)
      throws IOException {
    try (ParquetWriter<RowBuffer> writer =
        new Builder(target, schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(GROUP_BYTES)
            .build()) {
      for (RowBuffer row; (row = rows.next()) != null; ) {
        writer.write(row);
      }
    }
  }

  /** The row groups are copied as they are. */
  static void join(List<Address> parts, ParquetSchema schema, Address target) throws IOException {
    try (ParquetFileWriter writer =
        new ParquetFileWriter(
            new AddressFile(target),
            messageOf(schema),
            ParquetFileWriter.Mode.CREATE,
            GROUP_BYTES,
            0,
            null,
            ParquetProperties.builder().build())) {
      writer.start();
      for (Address part : parts) {
        writer.appendFile(new AddressFile(part));
      }
      writer.end(metadataOf(schema));
    }
  }

  private static Map<String, String> metadataOf(ParquetSchema schema) {
    return schema.padded().isEmpty() ? Map.of() : Map.of(ParquetSchema.PADDED_KEY, schema.padded());
  }

  private static MessageType messageOf(ParquetSchema schema) {
    return new MessageType(
        "tenon",
        IntStream.range(0, schema.names().size())
            .<Type>mapToObj(
                index -> typeOf(schema.types().get(index)).named(schema.names().get(index)))
            .toList());
  }

  private static Types.PrimitiveBuilder<? extends Type> typeOf(ParquetType type) {
    var whole = Types.optional(PrimitiveTypeName.INT64);
    return switch (type.form()) {
      case VARCHAR ->
          Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
      case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
      case BIGINT -> whole;
      case DECIMAL ->
          (type.precision() <= LONG_DIGITS
                  ? whole
                  : Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                      .length(WIDE_DECIMAL_BYTES))
              .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
      case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
      case TIMESTAMP -> whole.as(LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS));
      case TIMESTAMP_NS -> whole.as(LogicalTypeAnnotation.timestampType(false, TimeUnit.NANOS));
      case TIMESTAMPTZ -> whole.as(LogicalTypeAnnotation.timestampType(true, TimeUnit.MICROS));
    };
  }

  /** The library has deprecated this, but still makes it the one to implement. */
  @Override
  @SuppressWarnings("deprecation")
  public WriteContext init(Configuration settings) {
    return new WriteContext(messageOf(schema), metadataOf(schema));
  }

  @Override
  public void prepareForWrite(RecordConsumer next) {
    consumer = next;
  }

  @Override
  public void write(RowBuffer row) {
    RecordConsumer out = Objects.requireNonNull(consumer);
    out.startMessage();
    for (int field = 0; field < row.count; field++) {
      if (row.starts[field] < row.ends[field]) {
        out.startField(schema.names().get(field), field);
        write(row, field, out);
        out.endField(schema.names().get(field), field);
      }
    }
    out.endMessage();
  }

  private void write(RowBuffer row, int field, RecordConsumer out) {
    int start = row.starts[field];
    switch (forms[field]) {
      case VARCHAR ->
          out.addBinary(Binary.fromReusedByteArray(row.bytes, start, row.ends[field] - start));
      case BOOLEAN -> out.addBoolean(row.text(field).equals("true"));
      case BIGINT, DECIMAL -> writeNumber(row.text(field), schema.types().get(field), out);
      case DATE -> out.addInteger(ParquetTimes.days(row.text(field)));
      case TIMESTAMP, TIMESTAMPTZ ->
          out.addLong(ParquetTimes.ticks(row.text(field), ParquetTimes.MICROS));
      case TIMESTAMP_NS -> out.addLong(ParquetTimes.ticks(row.text(field), ParquetTimes.NANOS));
    }
  }

  private static void writeNumber(String text, ParquetType type, RecordConsumer out) {
    BigDecimal unscaled = new BigDecimal(text).movePointRight(type.scale());
    if (type.precision() <= LONG_DIGITS) {
      out.addLong(unscaled.longValueExact());
      return;
    }
    byte[] own = unscaled.toBigIntegerExact().toByteArray();
    byte[] wide = new byte[WIDE_DECIMAL_BYTES];
    Arrays.fill(wide, (byte) (unscaled.signum() < 0 ? -1 : 0));
    System.arraycopy(own, 0, wide, wide.length - own.length, own.length);
    out.addBinary(Binary.fromConstantByteArray(wide));
  }

  private static final class Builder extends ParquetWriter.Builder<RowBuffer, Builder> {
    private final ParquetSchema schema;

    Builder(Address target, ParquetSchema schema) {
      super(new AddressFile(target));
      this.schema = schema;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation")
    protected WriteSupport<RowBuffer> getWriteSupport(Configuration settings) {
      return new ParquetOutput(schema);
    }
  }
}
