#pragma once

#include "model/ir/ids.h"
#include "model/support/error.h"

#include <QString>

#include "model/ir/type.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace scopelens {

struct Model;

/// Something that the user fixes about the inputs, as it was typed.
struct Assumption {
    enum class Kind : std::uint8_t { Dimension, Shape, Value };

    Kind kind = Kind::Dimension;
    std::string name;
    std::string text;   ///< Such as "1", "batch,576" or "true".
    bool isFed = false; ///< It tells of a real run, and so may contradict the declarations.

    /// Splits at the last "=", or without one at the last ":". Without either, the text is empty.
    static Assumption parse(Kind kind, std::string_view word);
    /// "--dim", "--shape" or "--value".
    static const char* flagOf(Kind kind);
    bool operator==(const Assumption&) const = default;
};
using Assumptions = std::vector<Assumption>;

/// Assumptions held against a model.
struct AssumedInputs {
    AssumedInputs() = default;
    /// Throws Error.
    AssumedInputs(const Model& model, Assumptions assumptions);

    Assumptions given;
    std::map<std::string, std::int64_t, std::less<>> sizes; ///< By name, also those that a shape fixes.
    std::map<ValueId, std::vector<Dimension>> shapes;
    std::map<ValueId, std::vector<std::int64_t>> integers; ///< Bools too.
    std::map<ValueId, std::vector<double>> reals;
    std::vector<ValueId> misfits;         ///< The inputs that are fed another shape than they declare.
    std::set<std::string> ambiguousNames; ///< Of dimensions that are fed several sizes.

    bool empty() const { return given.empty(); }
    /// The declared type, with the assumed shape.
    Type typeOf(const Model& model, ValueId input) const;
    /// Such as "batch = 1, input is [1,576], sr = 16000".
    QString text() const;
};

/// A number, a bool or a short list of them, which people can type.
bool isSmallInput(const Model& model, ValueId value);
/// What is open about the inputs, each without a text: named dimensions, inputs with other open ones, small inputs.
Assumptions assumptionChoices(const Model& model);

} // namespace scopelens
