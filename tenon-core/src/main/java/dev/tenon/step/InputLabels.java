package dev.tenon.step;

import dev.tenon.problem.Suggestions;
import dev.tenon.problem.Wording;
import dev.tenon.yaml.Entry;
import dev.tenon.yaml.Text;
import java.util.ArrayList;
import java.util.List;

/** The option {@code labels}: what a step's result calls its inputs. */
public final class InputLabels {
  public static final String SUFFIX_DOC =
      "What to append to an input's column whose name is taken, in place of that input's name, as"
          + " in `{customers_2024: customers}`.";

  private InputLabels() {}

  /** Each input's label, in order. One that is given none has the name of its table. */
  public static List<String> of(List<Input> inputs, List<Entry<Text>> labels) {
    List<String> names = inputs.stream().map(Input::name).toList();
    List<String> found = new ArrayList<>(inputs.stream().map(Input::step).toList());
    for (Entry<Text> label : labels) {
      String name = label.key().value();
      if (!names.contains(name)) {
        throw label
            .key()
            .problem("this step has no input " + Wording.quoted(name))
            .exception(Suggestions.hint(name, names, "inputs"));
      }
      found.set(names.indexOf(name), label.value().value());
    }
    return found;
  }
}
