// Nothing in a model says which sizes and values it can take. So these are guesses from names and types, of which the
// helper tries one after the other until the model runs.
#include "model/run/inputs.h"

#include "model/ir/model.h"
#include "model/support/error.h"

#include <random>

namespace scopelens {
namespace {

struct Guess {
    std::int64_t length = 0; ///< Of every open axis but the batch and the past.
    std::int64_t past = 0;
    bool zeros = false; ///< For integers, which may be indices.
};
/// Text, a cache that must not be empty, images, and then audio.
constexpr auto guesses =
    std::to_array<Guess>({{4}, {1, 3}, {1, 0, true}, {4, 0, true}, {3}, {16}, {64}, {224}, {512}, {576}, {16000}});
constexpr std::uint64_t mostGuessedElements = 1 << 22;
constexpr std::uint64_t mostMadeUpElements = 1 << 28;

bool mentions(const std::string& name, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

class InputMaker {
public:
    InputMaker(const Model& model, const RunInputs& given, const AssumedInputs& assumed, Signs signs)
        : m_model(model), m_given(given), m_assumed(assumed), m_signs(signs), m_sizes(assumed.sizes)
    {
        for (const RunInput& input : given) {
            const auto& declared = tensorTypeIn(model[input.value].declared).shape;
            for (std::size_t axis = 0;
                input.tensor && declared && axis < std::min(declared->size(), input.tensor->type().shape->size());
                ++axis) {
                if (const std::string& symbol = (*declared)[axis].symbol; !symbol.empty() && !isPlaceholderName(symbol))
                    m_sizes[symbol] = input.tensor->dims().at(axis);
            }
        }
        for (const ValueId input : model[Model::main].inputs) {
            if (const auto shape = tensorTypeIn(assumed.typeOf(model, input)).shape; shape && shape->size() > 1)
                m_batches.insert((*shape)[shape->size() == 3 && shape->front().size > 1 ? 1 : 0].symbol);
        }
    }

    /// Absent where it would be too large.
    std::optional<RunInputs> make(const Guess& guess, unsigned seed, std::uint64_t mostElements) const
    {
        RunInputs inputs;
        for (const ValueId id : m_model[Model::main].inputs) {
            const bool hasValue = m_assumed.integers.contains(id) || m_assumed.reals.contains(id);
            if (const auto given = std::ranges::find(m_given, id, &RunInput::value); given != m_given.end()) {
                inputs.push_back(*given);
            } else if (m_model[id].tensor && !hasValue) {
                inputs.push_back({id, RunInput::Source::Default});
            } else {
                const std::vector<std::int64_t> dims = dimsOf(id, guess);
                const std::uint64_t count = elementCount(tensorType(ElementType::Bool, dims)).value_or(UINT64_MAX);
                if (count > mostElements)
                    return std::nullopt;
                mostElements -= count;
                inputs.push_back({id, hasValue ? RunInput::Source::Assumed : RunInput::Source::MadeUp,
                    tensorOf(id, dims, guess, seed)});
            }
        }
        return inputs;
    }

private:
    std::int64_t sizeNamed(const std::string& symbol, const Guess& guess) const
    {
        if (const auto known = m_sizes.find(symbol); known != m_sizes.end())
            return known->second;
        // Exporters write such names as "past_sequence_length + 1".
        if (const QStringList terms = QString::fromStdString(symbol).split(u'+'); terms.size() > 1) {
            std::int64_t sum = 0;
            for (const QString& term : terms)
                sum += term.toInt() > 0 ? term.toInt() : sizeNamed(term.trimmed().toStdString(), guess);
            return sum;
        }
        const std::string name = lowered(symbol);
        if (mentions(name, {"batch"}) || (m_batches.contains(symbol) && !mentions(name, {"seq", "time", "len"})))
            return 1;
        if (mentions(name, {"total"}))
            return guess.length + guess.past;
        return mentions(name, {"past"}) ? guess.past : mentions(name, {"channel"}) ? 3 : guess.length;
    }

    std::vector<std::int64_t> dimsOf(ValueId id, const Guess& guess) const
    {
        const auto shape = tensorTypeIn(m_assumed.typeOf(m_model, id)).shape;
        const std::size_t listed = m_assumed.integers.contains(id) ? m_assumed.integers.at(id).size()
            : m_assumed.reals.contains(id)                         ? m_assumed.reals.at(id).size()
                                                                   : 0;
        if (listed > 1 && (!shape || shape->size() == 1))
            return {static_cast<std::int64_t>(listed)};
        std::vector<std::int64_t> dims;
        for (const Dimension& dimension :
            shape.value_or(std::vector<Dimension>(listed == 0 && guess.length > 1 ? 1 : 0))) {
            const std::size_t rank = shape ? shape->size() : 1;
            // State, such as [2,?,128], has its batch in the middle.
            const bool isBatch =
                (dims.empty() && rank > 1) || (dims.size() == 1 && rank == 3 && shape->front().size > 1);
            if (dimension.size >= 0)
                dims.push_back(*dimension.size);
            else if (listed == 1)
                dims.push_back(1);
            else
                dims.push_back(!dimension.symbol.empty() && !isPlaceholderName(dimension.symbol)
                        ? sizeNamed(dimension.symbol, guess)
                        : isBatch ? 1
                                  : guess.length);
        }
        return dims;
    }

    static long double integerFor(const std::string& name, bool isSingle, std::uint64_t index, std::int64_t row,
        const Guess& guess, std::mt19937& random)
    {
        if (mentions(name, {"mask"}))
            return 1;
        if (mentions(name, {"position"}))
            return static_cast<long double>(guess.past + static_cast<std::int64_t>(index) % row);
        if (name == "sr" || mentions(name, {"sample_rate", "sampling_rate"}))
            return 16000;
        if (mentions(name, {"max_len"}))
            return static_cast<long double>(guess.length + guess.past + 4);
        if (mentions(name, {"min_len", "num_return"}))
            return 1;
        if (mentions(name, {"len"}))
            return static_cast<long double>(guess.length + (mentions(name, {"total"}) ? guess.past : 0));
        if (guess.zeros || mentions(name, {"token_type"}))
            return 0;
        return isSingle ? 3 : 2 + random() % 3;
    }

    std::shared_ptr<const TensorData> tensorOf(
        ValueId id, const std::vector<std::int64_t>& dims, const Guess& guess, unsigned seed) const
    {
        const Value& input = m_model[id];
        const Type& type = tensorTypeIn(input.declared);
        const std::string name = lowered(input.name);
        const std::uint64_t count = *elementCount(tensorType(type.element, dims));
        if (type.kind == Type::Kind::Tensor && type.element == ElementType::String)
            return std::make_shared<const TensorData>(type.element, dims, "", std::vector<std::string>(count, "a"));
        std::mt19937 random(seed * 7919 + input.slot);
        const auto valueAt = [&](std::uint64_t index) -> long double {
            if (const auto assumed = m_assumed.integers.find(id); assumed != m_assumed.integers.end())
                return static_cast<long double>(assumed->second.at(index % assumed->second.size()));
            if (const auto assumed = m_assumed.reals.find(id); assumed != m_assumed.reals.end())
                return assumed->second.at(index % assumed->second.size());
            if (type.element == ElementType::Bool)
                return mentions(name, {"cache"}) ? guess.past > 0 : !guess.zeros;
            if (!isFloat(type.element))
                return integerFor(name, count == 1, index, dims.empty() ? 1 : dims.back(), guess, random);
            if (mentions(name, {"mask", "penalty", "temperature"}))
                return 1;
            const long double size = static_cast<long double>(1 + random() % 1023) / 1024;
            return m_signs == Signs::Both && count > 1 && (index == 1 || (index > 1 && random() % 2 == 0)) ? -size
                                                                                                           : size;
        };
        if (type.kind != Type::Kind::Tensor || type.element == ElementType::Undefined)
            throw Error(Error::Code::Usage,
                "Nothing can be made up for the input " + Text::name(input.name) + ", which is "
                    + (type.known() ? typeName(type) : "of no declared type") + u'.');
        std::optional<TensorData> tensor = TensorData::ofValues(type.element, dims, valueAt);
        return std::make_shared<const TensorData>(tensor
                ? std::move(*tensor)
                : TensorData(
                      type.element, dims, std::string(byteSize(tensorType(type.element, dims)).value_or(0), '\0')));
    }

    const Model& m_model;
    const RunInputs& m_given;
    const AssumedInputs& m_assumed;
    Signs m_signs;
    std::map<std::string, std::int64_t, std::less<>> m_sizes;
    std::set<std::string> m_batches;
};

} // namespace

std::vector<RunInputs> completions(
    const Model& model, const RunInputs& given, const AssumedInputs& assumed, unsigned seed, Signs signs)
{
    const InputMaker maker(model, given, assumed, signs);
    std::vector<RunInputs> choices;
    for (const Guess& guess : guesses) {
        const std::optional<RunInputs> inputs =
            maker.make(guess, seed, choices.empty() ? mostMadeUpElements : mostGuessedElements);
        const auto isSame = [&](const RunInputs& other) {
            return std::ranges::equal(*inputs, other,
                [](const RunInput& a, const RunInput& b) { return a.tensor == b.tensor || *a.tensor == *b.tensor; });
        };
        if (inputs && std::ranges::none_of(choices, isSame))
            choices.push_back(*inputs);
    }
    if (choices.empty())
        throw Error(Error::Code::Usage, "The model's inputs are too large to be made up. Give them in a file.");
    return choices;
}

} // namespace scopelens
