#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "model/analysis/address/element_path.h"
#include "model/analysis/tracing/trace.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/tensors/tensor_files.h"
#include "model/report/report.h"
#include "model/run/moment.h"
#include "model/run/run_text.h"
#include "model/support/files.h"

#include <QFileInfo>
#include <QJsonArray>

namespace scopelens::cli {
namespace {

constexpr std::uint64_t mostElementsInJson = 1024;

std::string scopeIdOf(const Run& run, InstanceId instance)
{
    return clusterPath(*run.resolved, {run.plan.instances[instance].scope, run.plan.instances[instance].calls});
}

class RunJson {
public:
    explicit RunJson(const Run& run) : m_run(run), m_model(run.resolved->model) {}

    QJsonObject record(const Sample& sample) const
    {
        const Value& value = m_model[sample.value];
        QJsonObject json = contents(sample);
        json.insert("scope", jsonText(scopeIdOf(m_run, m_run[sample.frame].instance)));
        json.insert("node", value.node ? QJsonValue(m_model[value.node].position) : QJsonValue());
        json.insert("name", jsonText(value.name));
        json.insert("iteration", iteration(sample.frame));
        return json;
    }

    QJsonArray records(const std::vector<Sample>& samples) const
    {
        return transformed<QJsonArray>(samples, [&](const Sample& sample) { return record(sample); });
    }

    QJsonValue failure() const
    {
        if (!m_run.failure)
            return {};
        const auto& [place, frame, message, explanation] = *m_run.failure;
        const NodeId node = nodeOf(*m_run.resolved, place.element);
        const ClusterKey cluster = clusterAt(*m_run.resolved, place);
        return QJsonObject{
            {"scope",
                place == Address() ? QJsonValue()
                                   : jsonText(clusterPath(*m_run.resolved, {cluster.scope, cluster.calls}))},
            {"node", node ? QJsonValue(m_model[node].position) : QJsonValue()},
            {"iteration", frame ? QJsonValue(iteration(frame)) : QJsonValue()}, {"message", message},
            {"explanation", jsonText(explanation.plain().toStdString())},
            {"operands", records(m_run.operands(frame, node))}};
    }

    QJsonValue firstNonfinite() const
    {
        if (!m_run.firstNonfinite)
            return {};
        QJsonObject json = record(*m_run.firstNonfinite);
        json.insert("operands",
            records(m_run.operands(m_run.firstNonfinite->frame, m_model[m_run.firstNonfinite->value].node)));
        return json;
    }

private:
    QJsonArray iteration(FrameId frame) const
    {
        return transformed<QJsonArray>(m_run.iterationOf(frame), [](std::uint32_t number) { return qint64{number}; });
    }

    static QJsonValue elements(const TensorData& data, std::span<const std::int64_t> dims, std::uint64_t& next)
    {
        if (!dims.empty()) {
            QJsonArray list;
            for (std::int64_t index = 0; index < dims.front(); ++index)
                list.append(elements(data, dims.subspan(1), next));
            return list;
        }
        const std::uint64_t index = next++;
        if (!data.isNumeric())
            return data.strings()[index].empty() ? QJsonValue("") : jsonText(data.strings()[index]);
        const double number = data.value(index);
        if (data.type().element == ElementType::Bool)
            return number != 0;
        if (const auto whole = isFloat(data.type().element) ? std::nullopt : data.integer(index))
            return qint64{*whole};
        return std::isfinite(number) ? QJsonValue(number) : std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
    }

    QJsonObject contents(const Sample& given) const
    {
        const Sample sample = m_run.withStoredValues(given);
        QJsonObject json{{"type", jsonText(typeText(sample.type))}, {"min", jsonNumber(sample.minimum)},
            {"max", jsonNumber(sample.maximum)}, {"mean", jsonNumber(sample.mean)},
            {"nan", static_cast<qint64>(sample.nans)}, {"inf", static_cast<qint64>(sample.infinities)},
            {"data", QJsonValue()}};
        // An empty tensor may still have a very long axis.
        const auto isShort = [](const Dimension& axis) {
            return std::cmp_less_equal(axis.size.value_or(0), mostElementsInJson);
        };
        if (sample.type.shape && elementCount(sample.type) <= mostElementsInJson
            && std::ranges::all_of(*sample.type.shape, isShort)) {
            std::uint64_t next = 0;
            if (const auto data = m_run.dataOf(sample))
                json.insert("data", elements(*data, data->dims(), next));
        }
        if (sample.type.kind == Type::Kind::Sequence) {
            const auto items =
                transformed<QJsonArray>(sample.items, [&](const Sample& item) { return contents(item); });
            json.insert("items", items);
            json.insert("type",
                jsonText(typeText({.kind = Type::Kind::Sequence,
                    .contents = sample.items.empty() ? std::vector<Type>()
                                                     : std::vector{withoutShape(sample.items.front().type)}})));
        }
        return json;
    }

    const Run& m_run;
    const Model& m_model;
};

/// Every definition of the name, or the one value with this id.
std::vector<Address> valuesMeantBy(const ResolvedModel& resolved, const std::string& word)
{
    std::vector<Address> meant =
        transformed(traceName(resolved, word, {}).definitions, [](ValueId value) { return Address{value}; });
    if (const auto address = meant.empty() ? findElement(resolved, word) : std::nullopt;
        address && valueOf(resolved, address->element))
        meant.push_back(addressNear(resolved, valueOf(resolved, address->element), address->calls));
    if (meant.empty())
        throw Error(Error::Code::UnknownName, "Nothing is called " + Text::name(word) + u'.',
            QString::fromStdString(resolved.model.path));
    return meant;
}

std::vector<Sample> shownSamples(const Run& run, const std::vector<Address>& shown, const Iteration& wanted)
{
    std::vector<Sample> samples;
    for (const Address& address : shown) {
        for (Sample& sample : run.samples(std::get<ValueId>(address.element))) {
            const Iteration own = run.iterationOf(sample.frame);
            const auto [mine, asked] = std::ranges::mismatch(own, wanted);
            if ((mine == own.end() || asked == wanted.end())
                && (address.calls.empty() || run.addressOf(sample.frame, {}).calls == address.calls))
                samples.push_back(std::move(sample));
        }
    }
    return samples;
}

std::string keyOf(const Run& run, const Sample& sample)
{
    const Value& value = run.resolved->model[sample.value];
    std::string key =
        (value.scope == Model::main ? "" : scopeIdOf(run, run[sample.frame].instance) + ':') + std::string(value.name);
    for (char separator = '@'; const std::uint32_t number : run.iterationOf(sample.frame))
        key += std::exchange(separator, ',') + std::to_string(number);
    return key;
}

void saveSamples(const Run& run, const std::vector<Sample>& samples, const QString& path)
{
    NamedTensors tensors;
    std::set<std::string> keys;
    const auto add = [&](const std::string& key, const Sample& sample) {
        if (const auto data = keys.insert(key).second ? run.dataOf(sample) : nullptr)
            tensors.emplace_back(key, *data);
    };
    for (const Sample& sample : samples) {
        add(keyOf(run, sample), sample);
        for (std::size_t item = 0; item < sample.items.size(); ++item)
            add(keyOf(run, sample) + '[' + std::to_string(item) + ']', sample.items[item]);
    }
    saveNpz(path, tensors);
}

QString runText(const Run& run, const std::vector<Sample>& values)
{
    constexpr qsizetype mostLines = 12;
    const Model& model = run.resolved->model;
    QString text;
    const auto section = [&](const char* title, const QStringList& lines, bool isWhole = false) {
        if (!lines.isEmpty())
            text += styled(title, Style::Bold) + "\n  " + lines.mid(0, isWhole ? -1 : mostLines).join("\n  ") + u'\n';
        if (!isWhole && lines.size() > mostLines)
            text += "  and " + grouped(lines.size() - mostLines) + " more\n";
    };
    const auto linesOf = [&](const std::vector<Sample>& samples) {
        QStringList lines;
        for (const Sample& sample : samples) {
            lines += plainText(keyOf(run, sample)) + ": " + sampleText(run, run.withStoredValues(sample));
            for (const Sample& item : sample.items | std::views::take(mostLines))
                lines += "  " + sampleText(run, item);
        }
        return lines;
    };
    QStringList lines;
    for (const RunInput& input : run.inputs) {
        if (input.tensor)
            lines += plainText(model[input.value].name) + ": " + typeName(input.tensor->type()) + " ("
                + sourceName(input.source) + u')';
    }
    section("Inputs", std::exchange(lines, {}));
    section("Outputs", linesOf(run.outputs()));
    for (const bool hasRun : {true, false}) {
        for (const InstanceId id : run.plan.instances.ids()) {
            const Instance& instance = run.plan.instances[id];
            if (model[instance.scope].owner && run.entries[instance.parent] > 0 && (run.entries[id] > 0) == hasRun)
                lines += plainText(scopeIdOf(run, id))
                    + (hasRun ? " ran " + counted(run.entries[id], "time") : " never ran");
        }
    }
    section("Scopes", lines);
    section("Values", linesOf(values), true);
    text += outcomeText(run).brief().plain() + u'\n';
    const Culprit culprit = culpritOf(run);
    section("Its operands", linesOf(run.operands(culprit.frame, nodeOf(*run.resolved, culprit.place.element))));
    return text;
}

void printRunJson(const Run& run, const std::vector<Sample>& values)
{
    const Model& model = run.resolved->model;
    QJsonArray inputs;
    for (const RunInput& input : run.inputs) {
        const Value& value = model[input.value];
        inputs.append(QJsonObject{{"name", jsonText(value.name)},
            {"type", jsonText(typeText(input.tensor ? input.tensor->type() : model[value.tensor].type))},
            {"from", sourceName(input.source)}});
    }
    QJsonArray scopes;
    for (const InstanceId instance : run.plan.instances.ids())
        scopes.append(QJsonObject{
            {"id", jsonText(scopeIdOf(run, instance))}, {"runs", static_cast<qint64>(run.entries[instance])}});
    const RunJson json(run);
    printJson({{"runtime", QJsonObject{{"version", jsonText(run.version)}}}, {"inputs", inputs},
        {"outputs", json.records(run.outputs())}, {"values", json.records(values)}, {"scopes", scopes},
        {"failure", json.failure()}, {"first_nonfinite", json.firstNonfinite()},
        {"stopped", run.end == Run::End::Stopped}, {"notices", QJsonArray::fromStringList(run.notices)}});
}

} // namespace

int run(const RunCommand& command)
{
    const auto resolved = openResolved(command.model);
    const QString savePath = QString::fromStdString(command.save);
    const auto isFeed = [&](const std::string& feed) {
        return QFileInfo(QString::fromStdString(feed)) == QFileInfo(savePath);
    };
    if (!savePath.isEmpty()
        && (!savePath.endsWith(".npz") || holdsPartOf(resolved->model, nativePath(savePath))
            || std::ranges::any_of(command.inputs.feeds, isFeed)))
        throw Error(Error::Code::Usage,
            "--save needs a name that ends in .npz, and is neither a part of the model nor its inputs.", savePath);

    const auto scope = command.scope.empty() ? std::nullopt : findCluster(*resolved, command.scope);
    if (!command.scope.empty() && !scope)
        throw unknownScope(resolved->model, command.scope);
    std::vector<Address> shown;
    std::set<ValueId> wanted;
    for (const std::string& word : command.shown) {
        for (Address address : valuesMeantBy(*resolved, word)) {
            const ValueId value = std::get<ValueId>(address.element);
            // With a scope, a name means what it means there.
            if (scope && resolved->model[value].name == word && meaningIn(resolved->model, scope->scope, word) != value)
                continue;
            address.calls =
                scope && address.calls.empty() ? addressNear(*resolved, value, scope->calls).calls : address.calls;
            shown.push_back(address);
            wanted.insert(value);
        }
    }

    const auto result =
        runUntilInterrupted(reportOn(resolved, {.assumptions = command.model.assumptions}), command.inputs, wanted);
    const std::vector<Sample> values = shownSamples(*result, shown, command.inputs.iteration);
    if (!savePath.isEmpty() && result->end != Run::End::Refused) {
        std::vector<Sample> saved = result->outputs();
        extend(saved, values);
        saveSamples(*result, saved, savePath);
    }
    if (command.json)
        printRunJson(*result, values);
    else
        print(runText(*result, values));
    return result->end == Run::End::Ran && !result->firstNonfinite ? exitSuccess : exitNegative;
}

} // namespace scopelens::cli
