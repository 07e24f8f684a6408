#pragma once

#include "model/inference/scalar.h"
#include "model/ir/ids.h"

#include <QFlags>

#include <deque>
#include <span>
#include <unordered_map>

namespace scopelens::inference {

using Shape = std::vector<Formula>;

/// Larger tensors have no known elements.
inline constexpr std::int64_t mostElements = 128;
/// No runtime has more, and a longer shape counts as unknown.
inline constexpr std::size_t mostAxes = 64;

/// What something follows from.
enum class Source : std::uint8_t {
    // What must be fixed for it to be the same in every run.
    Shapes = 1,
    Inputs = 2,
    Iteration = 4,
    Data = 8,
    // What was taken for granted; see Certainty. Whatever is computed from it inherits these.
    OrdinarySizes = 16,
    Declaration = 32,
};
using Sources = QFlags<Source>;
inline constexpr Sources provisos{Source::OrdinarySizes, Source::Declaration};

/// All that is known of a value. It holds in every run and every iteration.
struct Fact {
    Type type;                  ///< Without any shape.
    std::optional<Shape> shape; ///< Of the tensor, or of each tensor that it holds.
    std::optional<std::vector<Scalar>> elements;
    Sources valueSources;
    Sources shapeSources;
    /// No rule covers it or something before it, so the file's declaration is the best there is.
    bool lacksRule = false;

    static Fact tensor(ElementType element, std::optional<Shape> shape);
    /// Nothing is known.
    static Fact unknown() { return {.valueSources = Source::Data, .shapeSources = Source::Data, .lacksRule = true}; }
    /// `meaning` reads each dimension.
    static Fact of(Type type, const std::function<Formula(const Dimension&)>& meaning);

    bool isTensor() const { return type.kind == Type::Kind::Tensor; }
    ElementType element() const;
    /// Unknown unless it has exactly one element.
    Scalar only() const { return elements && elements->size() == 1 ? elements->front() : Scalar(); }
    /// The same, and unknown where it rests on a proviso.
    Scalar certain() const { return valueSources & provisos ? Scalar() : only(); }
    /// The number of its elements, where that is at most `mostElements`.
    std::optional<std::size_t> smallCount() const;
    Type toType(const std::function<Dimension(const Formula&)>& spelling) const;
};

Formula productOf(std::span<const Formula> sizes);

using FactId = Id<struct FactTag>;

/// Holds each distinct fact once. The first is Fact::unknown().
class FactPool {
public:
    static constexpr FactId unknown{0};

    FactPool() { add(Fact::unknown()); }

    FactId add(Fact fact);
    /// The reference stays valid.
    const Fact& operator[](FactId id) const { return m_facts[id.index()]; }
    const std::deque<Fact>& all() const { return m_facts; }

private:
    std::deque<Fact> m_facts;
    std::unordered_map<std::string, FactId> m_byKey;
};

} // namespace scopelens::inference
