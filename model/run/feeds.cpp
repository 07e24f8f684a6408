#include "model/run/inputs.h"

#include "model/ir/model.h"
#include "model/onnx/tensors/tensor_files.h"
#include "model/support/error.h"

#include <QFileInfo>

namespace scopelens {
namespace {

Text signatureOf(const Model& model)
{
    constexpr std::size_t mostListed = 12;
    Texts inputs;
    const std::vector<ValueId>& all = model[Model::main].inputs;
    for (const ValueId input : all | std::views::take(mostListed))
        inputs.append(Text::name(model[input].name) + " " + typeName(model[input].declared));
    if (all.size() > mostListed)
        inputs.append(counted(all.size() - mostListed, "other"));
    return inputs.isEmpty() ? Text("The model takes no inputs.") : "The model takes " + inputs.join(", ") + u'.';
}

} // namespace

Text fitTo(const Value& input, TensorData& tensor)
{
    const Type& wanted = tensorTypeIn(input.declared);
    const Text given = Text::name(input.name) + " is " + typeName(tensor.type()) + " here";
    if (shapesConflict(tensor.type(), wanted))
        return given + ", which is another shape than the model's.";
    if (wanted.element == ElementType::Undefined || wanted.element == tensor.type().element)
        return {};
    const auto exactValue = [&](std::uint64_t index) -> long double {
        const auto whole = isFloat(tensor.type().element) ? std::nullopt : tensor.integer(index);
        return whole ? static_cast<long double>(*whole) : tensor.value(index);
    };
    const bool isReal = tensor.isNumeric() && tensor.type().element != ElementType::Complex64
        && tensor.type().element != ElementType::Complex128;
    std::optional<TensorData> converted =
        isReal ? TensorData::ofValues(wanted.element, tensor.dims(), exactValue) : std::nullopt;
    // A float may be rounded, but a count or an id must stay what it is.
    for (std::uint64_t index = 0;
        converted && !isFloat(tensor.type().element) && isFloat(wanted.element) && index < tensor.size(); ++index) {
        if (converted->value(index) != exactValue(index))
            converted.reset();
    }
    if (!converted)
        return given + ", and its values do not fit " + plainText(elementName(wanted.element)) + u'.';
    tensor = std::move(*converted);
    return {};
}

const char* sourceName(RunInput::Source source)
{
    constexpr std::array names{"file", "assumed", "default", "made up"};
    return names.at(static_cast<std::size_t>(source));
}

const Type& tensorTypeIn(const Type& type)
{
    const Type* inner = &type;
    while (inner->kind != Type::Kind::Map && !inner->contents.empty())
        inner = &inner->contents.front();
    return *inner;
}

RunInputs readFeeds(const Model& model, const QStringList& arguments, const Progress& progress)
{
    const std::vector<ValueId>& inputs = model[Model::main].inputs;
    const auto inputNamed = [&](std::string_view name) {
        const auto found = std::ranges::find(inputs, name, [&](ValueId input) { return model[input].name; });
        return found == inputs.end() ? ValueId() : *found;
    };
    const std::vector<ValueId> required = filtered(inputs, [&](ValueId input) { return !model[input].tensor; });

    RunInputs feeds;
    for (const QString& argument : arguments) {
        // Both a name and a path may hold "=".
        qsizetype split = QFileInfo::exists(argument) ? -1 : argument.indexOf(u'=');
        for (qsizetype later = split; later >= 0; later = argument.indexOf(u'=', later + 1))
            split = inputNamed(argument.left(later).toStdString()) ? later : split;
        const QString path = argument.mid(split + 1);
        const auto refuse = [&](const Text& cause) {
            return Error(Error::Code::Usage, cause + " " + signatureOf(model), path);
        };
        NamedTensors tensors = readTensors(path, progress);
        if (split >= 0 && tensors.size() != 1)
            throw refuse("This holds " + counted(tensors.size(), "tensor") + ", and not one.");
        for (std::size_t index = 0; auto& [name, tensor] : tensors) {
            if (split >= 0)
                name = argument.left(split).toStdString();
            ValueId input = inputNamed(name.empty() ? QFileInfo(path).completeBaseName().toStdString() : name);
            if (const bool isByPosition = QFileInfo(path).isDir() || required.size() == 1;
                !input && name.empty() && isByPosition && index < required.size())
                input = required[index];
            ++index;
            if (!input)
                throw refuse(name.empty() ? Text("This does not say which input it is for. Name the file after it, or "
                                                 "give it as NAME=FILE.")
                                          : "There is no input " + Text::name(name) + u'.');
            if (const Text misfit = fitTo(model[input], tensor); !misfit.isEmpty())
                throw refuse(misfit);
            std::erase_if(feeds, [&](const RunInput& feed) { return feed.value == input; });
            feeds.push_back({input, RunInput::Source::File, std::make_shared<const TensorData>(std::move(tensor))});
        }
    }
    return feeds;
}

} // namespace scopelens
