// Weights that are missing or that nothing needs.
#include "model/analysis/names/training.h"
#include "model/checks/checker.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/tensors/tensor_data.h"

#include <map>
#include <unordered_set>

namespace scopelens {
namespace {

struct MissingFile {
    ExternalStatus status;
    std::vector<Place> tensors;
};

/// The first, and after `conjunction` the number of the others.
Text tensorsText(const Checker& checker, const std::vector<Place>& places, const char* conjunction = " and of ")
{
    const Place& place = places.front();
    return (place.name.empty() && place.node ? "a tensor of " + checker.text(place.node) : Text::name(place.name))
        + " in " + checker.text(place.scope)
        + (places.size() > 1 ? conjunction + counted(places.size() - 1, "other tensor") : QString());
}

void report(Checker& checker, std::string_view location, const MissingFile& file)
{
    if (location.find("_ORT_MEM_ADDR_") != std::string_view::npos) {
        checker
            .add(code::badTensorData, file.tensors.front(),
                Text("The values of %1 were never saved: their location is no file, but ONNX Runtime's marker for an "
                     "address in memory.")
                    .arg(tensorsText(checker, file.tensors)),
                "Save the optimized model again from its original, with a newer ONNX Runtime. This file cannot be "
                "mended.",
                {file.tensors.begin() + 1, file.tensors.end()})
            .tools = code::unknownOperator.tools;
        return;
    }
    Text fault = "is not there";
    Text fix = "Put the file beside the model, under exactly this name.";
    if (file.status.state == ExternalState::TooShort) {
        fault = Text("has only %1 of the %2 needed")
                    .arg(counted(file.status.fileSize, "byte"), counted(file.status.neededSize, "byte"));
        fix = "Download or export the file again. It may be cut short, a Git LFS pointer, or from another export.";
    } else if (file.status.state == ExternalState::OutsideFolder) {
        fault = "lies outside the model's folder";
        fix = "Move the file into the model's folder, and save the model with a location that is relative to it.";
    }
    checker.add(code::missingExternalData, file.tensors.front(),
        Text("The values of %1 are kept in the file %2, which %3.")
            .arg(tensorsText(checker, file.tensors), Text::name(location), fault),
        fix, {file.tensors.begin() + 1, file.tensors.end()});
}

/// With the value that it gives, or else the node that holds it.
template <class Visit> void forEachTensor(const Checker& checker, const Visit& visit)
{
    const Model& model = checker.model;
    const auto visitParts = [&](TensorId id, auto holder) {
        visit(id, model[id], holder);
        if (model[id].indices)
            visit(TensorId(), *model[id].indices, holder);
    };
    for (const ValueId value : model.values.ids()) {
        if (model[value].tensor)
            visitParts(model[value].tensor, value);
    }
    for (const NodeId node : model.nodes.ids()) {
        for (const Attribute& attribute : model[node].attributes) {
            const auto* tensors = std::get_if<std::vector<TensorId>>(&attribute.data);
            for (std::size_t item = 0; tensors && !model[node].is("Constant") && item < tensors->size(); ++item)
                visitParts((*tensors)[item], node);
        }
    }
}

void checkExternalData(Checker& checker)
{
    std::map<std::string_view, MissingFile> files;
    forEachTensor(checker, [&](TensorId, const TensorRef& tensor, auto holder) {
        const ExternalStatus status = tensor.external ? externalStatus(checker.model, tensor) : ExternalStatus();
        if (status.state == ExternalState::Present || !tensor.external)
            return;
        MissingFile& file = files[tensor.external->location];
        file.status = {status.state, status.fileSize, std::max(status.neededSize, file.status.neededSize)};
        file.tensors.push_back(checker.at(holder));
    });
    for (const auto& [location, file] : files)
        report(checker, location, file);
}

/// Empty where all of its data is there.
Text flawOf(const Model& model, TensorId id, const TensorRef& tensor)
{
    if (tensor.data == TensorRef::Data::NoLocation)
        return Text("It is stored externally, but names no file.");
    if (!id)
        return tensor.data == TensorRef::Data::WrongAmount ? Text("Its indices disagree with their shape.") : Text();
    try {
        if (tensor.data == TensorRef::Data::WrongAmount || tensor.data == TensorRef::Data::Uncounted) [[maybe_unused]]
            const TensorData data(model, id);
    } catch (const Error& error) {
        return error.cause;
    }
    return {};
}

void checkTensorData(Checker& checker)
{
    std::vector<Place> stripped;
    forEachTensor(checker, [&](TensorId id, const TensorRef& tensor, auto holder) {
        if (tensor.data == TensorRef::Data::Fits)
            return;
        const Place place = checker.at(holder);
        if (tensor.data == TensorRef::Data::Absent) {
            stripped.push_back(place);
        } else if (const Text flaw = flawOf(checker.model, id, tensor); !flaw.isEmpty()) {
            Finding& finding = checker.add(code::badTensorData, place,
                Text("The data of %1 is wrong. %2").arg(tensorsText(checker, {place}), flaw),
                "Export or save the model again, from a source that has the right data.");
            // ONNX Runtime drops an initializer that nothing reads before it looks at the data.
            if (const auto* value = std::get_if<ValueId>(&place.element);
                value && checker.names.readsOf(*value).empty())
                finding.severity = Severity::Warning;
        }
    });
    if (stripped.empty())
        return;
    checker
        .add(code::badTensorData, stripped.front(),
            Text("There is no data for %1.").arg(tensorsText(checker, stripped, " and ")),
            "Nothing, if the weights were stripped to share the structure. To run it, use the whole model.",
            {stripped.begin() + 1, stripped.end()})
        .severity = Severity::Warning;
}

/// An initializer that is hidden, or that a reader has lost to a renaming, is unused only because of that.
std::unordered_set<ValueId> accountedFor(const Checker& checker)
{
    std::unordered_set<ValueId> values;
    for (const Finding& finding : checker.findings) {
        for (const Element& element : elementsOf(finding)) {
            if (const auto* value = std::get_if<ValueId>(&element))
                values.insert(*value);
        }
    }
    for (const ValueId value : checker.model.values.ids()) {
        if (const ValueId hidden = checker.names.hiddenBy(value))
            values.insert({value, hidden});
    }
    for (const TrainingBinding& binding : trainingBindings(checker.resolved))
        values.insert(binding.initializer);
    return values;
}

void checkUnused(Checker& checker)
{
    const auto excused = accountedFor(checker);
    for (const Scope& scope : checker.model.scopes) {
        for (const ValueId id : scope.initializers) {
            const Value& value = checker.model[id];
            if (!checker.names.readsOf(id).empty() || excused.contains(id)
                || scope.quantizationParameters.contains(value.name))
                continue;
            const auto bytes = byteSize(checker.model[value.tensor].type);
            checker
                .add(code::unusedInitializer, checker.at(id),
                    Text("%1 is an initializer of %2 that nothing reads, there or in any subgraph.")
                        .arg(Text::name(value.name), checker.text(value.scope)),
                    "Delete " + Text::name(value.name) + (bytes ? " to save " + counted(*bytes, "byte") : Text())
                        + u'.')
                .repairs = {{"Delete " + Text::name(value.name), edit::DropInitializer{id}}};
        }
    }
}

} // namespace

void checkWeights(Checker& checker)
{
    // Glow also refers to values from attributes, and keeps the results of folded subgraphs as initializers.
    if (!checker.model.isGlow()) {
        checkUnused(checker);
        checkTensorData(checker);
    }
    checkExternalData(checker);
}

} // namespace scopelens
