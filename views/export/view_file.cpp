#include "views/export/view_file.h"

#include "model/analysis/address/element_path.h"
#include "model/report/report.h"
#include "views/diagram/diagram.h"

#include <QJsonArray>
#include <QJsonObject>

#include <QTextStream>
#include <algorithm>

namespace scopelens {

namespace {

constexpr int viewFormat = 1;
constexpr std::array traceKinds{"listed", "selection", "upstream", "downstream"};

std::vector<std::pair<const char*, bool*>> switchesOf(View& view)
{
    SceneRequest& request = view.request;
    DrawingOptions& drawing = request.options;
    return {{"fold_constants", &drawing.foldConstants}, {"names", &drawing.showNames}, {"types", &drawing.showTypes},
        {"left_to_right", &drawing.leftToRight}, {"groups", &drawing.groups}, {"fold_shapes", &drawing.foldShapes},
        {"attributes", &drawing.showAttributes}, {"functions_open", &request.view.functionsOpen},
        {"groups_open", &request.view.groupsOpen}, {"list_functions", &request.view.listsFunctions},
        {"short_lists", &request.view.shortLists}, {"neighbours", &request.view.excerpt.neighbours},
        {"dark", &request.dark}, {"all_captures", &request.allCaptureLines}, {"dim", &request.dims},
        {"legend", &view.options.legend}, {"findings", &view.options.findings}};
}

struct ViewWriter {
    const ResolvedModel& resolved;

    QJsonValue id(const Element& element, const CallPath& calls = {}) const
    {
        return element == Element() ? QJsonValue() : QString::fromStdString(elementPath(resolved, {element, calls}));
    }
    QJsonValue id(const ClusterKey& cluster) const { return id(cluster.element(), cluster.calls); }
    QJsonValue id(const CallPath& calls) const
    {
        return calls.empty() ? QJsonValue() : id(resolved.model[resolved.model[calls.back()].callee].body, calls);
    }
    QJsonArray ids(const auto& items) const
    {
        return transformed<QJsonArray>(items, [&](const auto& item) { return id(item); });
    }

    QJsonObject trace(const Trace& trace) const
    {
        QJsonObject json{{"subject", id(trace.subject)}, {"within", id(trace.calls)}};
        if (trace.colour)
            json["colour"] = static_cast<qint64>(*trace.colour);
        if (trace.finding) {
            json["finding"] = static_cast<qint64>(*trace.finding + 1);
        } else if (trace.kind == Trace::Kind::Listed) {
            json["elements"] = ids(trace.elements);
            json["caption"] = trace.caption;
        } else {
            json["kind"] = traceKinds.at(static_cast<std::size_t>(trace.kind));
        }
        return withoutBlanks(json);
    }

    static QJsonObject withoutBlanks(QJsonObject json)
    {
        for (const QString& key : json.keys()) {
            if (const QJsonValue value = json[key]; !value.isBool() && !value.isDouble() && !value.isObject()
                && value.toArray().isEmpty() && value.toString().isEmpty())
                json.remove(key);
        }
        return json;
    }
};

struct ViewReader {
    const Report& report;
    const QString& path;
    const ResolvedModel& resolved = *report.resolved;

    [[noreturn]] void fail(const QString& cause) const { throw Error(Error::Code::Unreadable, cause, path); }

    Address address(const QJsonValue& id) const
    {
        if (id.isNull() || id.isUndefined())
            return {};
        const std::string text = id.toString().toStdString();
        const std::optional<Address> found = findElement(resolved, text);
        if (!found)
            fail(plainText(resolved.model.path) + " has nothing with the id " + plainText(text)
                + ". The view may be of another model.");
        return *found;
    }
    ClusterKey cluster(const QJsonValue& id) const { return clusterAt(resolved, address(id)); }
    ElementSet elements(const QJsonValue& ids) const
    {
        return transformed<ElementSet>(ids.toArray(), [&](const QJsonValue& id) { return address(id).element; });
    }

    Trace trace(const QJsonValue& json) const
    {
        const Address subject{address(json["subject"]).element, address(json["within"]).calls};
        const QString kind = json["kind"].toString(json["elements"].isArray() ? "listed" : "selection");
        Trace trace{elements(json["elements"]), json["caption"].toString(), subject.calls, subject.element};
        if (const int number = json["finding"].toInt(); number > 0 && number <= std::ssize(report.findings))
            trace = traceOf(report, report.findings[number - 1]);
        else if (!json["finding"].isUndefined())
            fail("It shows a finding that " + plainText(resolved.model.path) + " does not have.");
        else if (!contains(traceKinds, kind))
            fail("A trace is of the unknown kind " + plainText(kind.toStdString()) + u'.');
        else if (kind != "listed")
            trace =
                kind == "selection" ? traceOf(resolved, subject) : reachTrace(resolved, subject, kind == "upstream");
        if (const int colour = json["colour"].toInt(-1); colour >= 0)
            trace.colour = colour;
        return trace;
    }

    void readState(const QJsonObject& json, ViewState& state) const
    {
        state.openDepth = json["depth"].toInt(ViewState::allLevels);
        if (json["root"].isString())
            state.root = cluster(json["root"]);
        for (const bool open : {true, false}) {
            for (const QJsonValue id : json[open ? "open" : "closed"].toArray())
                state.chosen[cluster(id)] = open;
        }
        for (const QJsonValue id : json["spread"].toArray())
            state.spread.insert(cluster(id));
        for (const Element& element : elements(json["unfolded"]))
            state.unfolded.insert(nodeOf(resolved, element));
        state.unfolded.erase(NodeId());
        for (const Element& cell : elements(json["lists"]))
            state.openLists.insert(cell);
        state.excerpt.around = elements(json["around"]);
        state.excerpt.calls = address(json["within"]).calls;
        if (const QJsonArray steps = json["steps"].toArray(); json["focus"].isString())
            state.excerpt.focus = Focus{address(json["focus"]), steps.at(0).toInt(1), steps.at(1).toInt(1)};
    }
};

} // namespace

QJsonDocument viewOf(const Scene& scene, const ExportOptions& options)
{
    const ViewWriter write{*scene.report->resolved};
    const ViewState& state = scene.diagram->view;
    QJsonArray open;
    QJsonArray closed;
    for (const auto& [cluster, isOpen] : state.chosen)
        (isOpen ? open : closed).append(write.id(cluster));
    const auto traces = transformed<QJsonArray>(scene.traces, [&](const Trace& trace) { return write.trace(trace); });
    QJsonArray notes;
    for (const auto& [element, text] : scene.notes)
        notes.append(QJsonObject{{"at", write.id(element)}, {"text", text}});
    QJsonObject json{{"format", viewFormat}, {"title", options.title}, {"open", open}, {"closed", closed},
        {"root", state.root ? write.id(*state.root) : QJsonValue()}, {"spread", write.ids(state.spread)},
        {"unfolded", write.ids(state.unfolded)}, {"lists", write.ids(state.openLists)},
        {"around", write.ids(state.excerpt.around)}, {"within", write.id(state.excerpt.calls)}, {"traces", traces},
        {"notes", notes}};
    if (state.openDepth != ViewState::allLevels)
        json["depth"] = state.openDepth;
    if (const std::optional<Focus>& focus = state.excerpt.focus) {
        json["focus"] = write.id(focus->centre.element, focus->centre.calls);
        json["steps"] = QJsonArray{focus->upstream, focus->downstream};
    }
    if (const std::optional<QRect>& crop = options.crop)
        json["crop"] = QJsonArray{crop->x(), crop->y(), crop->width(), crop->height()};

    if (const Run* run = scene.moment.run.get()) {
        QJsonObject iterations;
        for (const InstanceId id : run->plan.instances.ids()) {
            if (const Instance& instance = run->plan.instances[id]; instance.iterates)
                iterations[write.id(instance.scope, instance.calls).toString()] =
                    qint64{scene.moment.placeOf(id).ordinal};
        }
        json["iterations"] = iterations;
    }

    View usual;
    View own{{.view = state,
                 .options = scene.diagram->options,
                 .dark = scene.dark,
                 .allCaptureLines = scene.allCaptureLines,
                 .dims = scene.dims},
        options};
    const auto defaults = switchesOf(usual);
    for (std::size_t index = 0; const auto& [key, value] : switchesOf(own)) {
        if (*value != *defaults[index++].second)
            json[key] = *value;
    }
    return QJsonDocument(ViewWriter::withoutBlanks(json));
}

View readView(const QByteArray& bytes, const QString& path, const Report& report)
{
    const ViewReader read{report, path};
    QJsonParseError error;
    const QJsonObject json = QJsonDocument::fromJson(QTextStream(bytes).readAll().toUtf8(), &error).object();
    if (error.error != QJsonParseError::NoError)
        read.fail("This is no view: " + error.errorString() + " at byte " + QString::number(error.offset) + u'.');
    if (const int format = json["format"].toInt(); format != viewFormat)
        read.fail(
            format > viewFormat ? "This view needs a newer Scopelens." : R"(This is no view: it lacks "format": 1.)");

    View view{.options = {.title = json["title"].toString()}};
    for (const auto& [key, value] : switchesOf(view))
        *value = json[key].toBool(*value);
    read.readState(json, view.request.view);
    for (const QJsonValue trace : json["traces"].toArray())
        view.request.traces.push_back(read.trace(trace));
    for (const QJsonValue note : json["notes"].toArray())
        view.request.notes.notes.push_back({read.address(note["at"]).element, note["text"].toString()});
    if (json["iterations"].isObject()) {
        const QJsonObject iterations = json["iterations"].toObject();
        view.iterations.emplace();
        for (auto entry = iterations.begin(); entry != iterations.end(); ++entry)
            view.iterations->emplace(read.cluster(entry.key()), std::max(entry.value().toInt(), 0));
    }
    if (const QJsonArray crop = json["crop"].toArray(); crop.size() == 4) {
        const auto number = [&](int index) { return std::clamp(crop.at(index).toInt(), 0, INT_MAX / 2); };
        view.options.crop = QRect(number(0), number(1), number(2), number(3));
    }
    return view;
}

} // namespace scopelens
