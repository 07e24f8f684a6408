#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/address/address.h"
#include "model/analysis/names/weights.h"
#include "model/analysis/roles/role_table.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/requests.h"

#include <unordered_set>

namespace scopelens {
namespace {

/// A model's text with its line breaks kept, and otherwise as plainText() shows it.
QString plainLines(std::string_view bytes)
{
    constexpr std::size_t longest = 20000;
    QStringList lines;
    QByteArray text(bytes.data(), std::min(bytes.size(), longest));
    text.replace('\t', "  ").replace("\r\n", "\n");
    for (const QByteArray& line : text.split('\n'))
        lines.append(plainText(line.toStdString()));
    return lines.join(u'\n').trimmed() + (bytes.size() > longest ? "…" : "");
}

} // namespace

PageMaker::PageMaker(std::shared_ptr<const Report> report, Requests& requests, CallPath calls)
    : m_report(std::move(report)), m_requests(&requests), m_calls(std::move(calls))
{}

PageMaker PageMaker::inside(NodeId call) const
{
    return at(clusterOfCall(resolved(), call, m_calls)->calls);
}

Action PageMaker::selecting(const Element& element) const
{
    return [requests = m_requests, address = addressNear(resolved(), element, m_calls)] {
        emit requests->select(address);
    };
}

Cell PageMaker::link(const Element& element) const
{
    const auto* id = std::get_if<ReadId>(&element);
    if (id && names()[*id].omitted)
        return muted("left out");
    Cell cell = link(element, nameOf(resolved(), element));
    if (id && names()[*id].captured())
        cell.style = Cell::Look::Capture;
    else if (id && names()[*id].unresolved())
        cell.style = Cell::Look::Fault;
    return cell;
}

Cell PageMaker::link(const Element& element, const QString& text) const
{
    return {text.trimmed().isEmpty() ? u'“' + text + u'”' : text, Cell::Look::Plain, selecting(element)};
}

Cell PageMaker::tensorLink(TensorId tensor, const QString& name) const
{
    const std::string& preview = model()[tensor].preview;
    return {preview.empty() ? "View values" : plainText("= " + preview), Cell::Look::Plain,
        [requests = m_requests, tensor, name] { emit requests->viewTensor(tensor, name); }};
}

Cell PageMaker::viewAloneLink(const ClusterKey& cluster) const
{
    return {"View alone", Cell::Look::Plain, [requests = m_requests, cluster] { emit requests->viewAlone(cluster); }};
}

Cell PageMaker::copyLink(const QString& text, CopyRequest request) const
{
    if (!m_requests->offersCopies() || model().isOrt())
        return {};
    return {text, Cell::Look::Plain,
        [requests = m_requests, request = std::move(request)] { emit requests->makeCopy(request); }};
}

Row PageMaker::editable(Row row, UserEdit::Kind kind, const Element& element, const std::string& attribute) const
{
    const EditRequest request{kind, {element, m_calls}, attribute};
    if (m_requests->offersCopies() && request.applies(resolved()))
        row.lines.front().trailing.push_back({kind == UserEdit::Kind::SetShape ? "Edit shape…" : "Edit…",
            Cell::Look::Plain, [requests = m_requests, request] { emit requests->edit(request); }});
    return row;
}

Cell PageMaker::typeCell(ValueId value) const
{
    constexpr std::size_t longestInFull = 36;
    const std::string type = value ? typeText(report().types.at(value, m_calls).type) : std::string();
    return muted(plainText(type.size() > longestInFull ? report().shortSymbols.inText(type) : type));
}

Row PageMaker::typedRow(const QString& label, Cell name, ValueId value) const
{
    constexpr qsizetype longestInline = 40;
    Cell type = typeCell(value);
    const bool fits = type.text.isEmpty() || label.size() + name.text.size() + type.text.size() <= longestInline;
    Row row{{{{muted(label), std::move(name)}}}};
    if (fits)
        row.lines.front().trailing = {std::move(type)};
    else
        row.lines.push_back({{std::move(type)}});
    return row;
}

Cell PageMaker::roleChip(const Placeholder& placeholder)
{
    return {roleText(placeholder), placeholder.role};
}

Row PageMaker::clusterRow(const ClusterKey& cluster, std::size_t nodes) const
{
    return {
        {{{muted(counted(nodes, "node"))}, {viewAloneLink(cluster), copyLink("Extract…", copying::Extract{cluster})}}}};
}

Row PageMaker::definitionRow(ReadId id, const QString& parameter) const
{
    const Read& read = names()[id];
    Row row = typedRow(parameter, link(id), read.value);
    if (read.unresolved())
        row.lines.push_back({{muted("has no definition in sight")}});
    if (!read.value)
        return row;
    const Value& value = model()[read.value];
    QString origin = value.node          ? "from " + plainText(model()[value.node].opType)
        : value.kind == ValueKind::Input ? "input"
                                         : "initializer";
    origin += (value.node ? " in " : " of ") + scopeTitle(model(), value.scope);
    if (read.captured())
        origin += ", " + counted(read.levels, "level") + " up";
    row.lines.push_back({{muted(origin)}, {value.tensor ? tensorLink(value.tensor, plainText(value.name)) : Cell()}});
    for (const ReadId weight : weightsBehind(resolved(), read.value))
        row.lines.push_back({{muted("made of"), link(weight)}});
    return row;
}

Row PageMaker::readerRow(ReadId id) const
{
    const Read& read = names()[id];
    const QString slot = QString::number(read.slot);
    const Cell reader{read.node ? nodeText(model(), read.node) : "output " + slot,
        read.captured() ? Cell::Look::Capture : Cell::Look::Plain,
        [requests = m_requests, address = addressNear(resolved(), id, m_calls)] {
            emit requests->selectReader(address);
        }};
    return {{
        {{reader}, {muted(read.node ? "input " + slot : QString())}},
    }};
}

Row PageMaker::findingRow(const Finding& finding, bool withRepair) const
{
    Row row{{{{{severityLabel(finding.severity), finding.severity}, {plainText(finding.code), Cell::Look::Strong}}},
        paragraph(finding.message.brief().quoted())}};
    row.action = [make = *this, &finding] {
        emit make.requests().highlight(traceOf(make.report(), finding), finding.place.address());
    };
    if (withRepair)
        row.lines.push_back(paragraph("Repair: " + finding.fix.quoted()));
    // In a long list, a harmless remark does not call for action.
    if (m_requests->offersCopies() && (withRepair || finding.severity > Severity::Note)) {
        for (const Repair& repair : finding.repairs) {
            const QString lead = repair.safe ? "In a copy: " : &repair == finding.repairs.data() ? "Choose: " : "Or: ";
            row.lines.push_back(
                {.cells = {copyLink(lead + repair.text.quoted() + u'…', copying::RepairOne{finding.code, repair.edit})},
                    .flow = Line::Flow::Wrapped});
        }
    }
    if (withRepair) {
        row.lines.push_back(paragraph(finding.tools.text(), Cell::Look::Muted));
        if (finding.message.brief() != finding.message)
            row.lines.push_back(paragraph("In full: " + finding.message.quoted(), Cell::Look::Muted));
        constexpr std::size_t mostPlaces = 12;
        for (const Place& place : finding.related | std::views::take(mostPlaces))
            row.lines.push_back({{muted("See"), link(place.element)}, {muted(briefScopeLabel(model(), place.scope))}});
    }
    return row;
}

Section PageMaker::findings(const std::function<bool(const Place&)>& isHere) const
{
    std::vector<const Finding*> here;
    for (const Finding& finding : report().findings) {
        if (isHere(finding.place) || std::ranges::any_of(finding.related, isHere))
            here.push_back(&finding);
    }
    return sectionOf("Findings", std::move(here),
        [make = *this](const Finding* finding) { return make.findingRow(*finding, true); });
}

Section PageMaker::nodes(const std::vector<NodeId>& nodes) const
{
    return sectionOf("Nodes", nodes, [make = *this](NodeId node) {
        return Row{{{{make.link(node)}, {muted(plainText(make.model()[node].opType))}}}};
    }).foldedAtFirst();
}

std::vector<Row> PageMaker::traffic(const FunctionRoles& function) const
{
    return {factRow("To copy in", {trafficText(trafficIn(function, report().types))}),
        factRow("To copy out", {trafficText(trafficOut(function, report().types))})};
}

Sections PageMaker::placeholders(ScopeId scope) const
{
    return placeholders({m_report, &report().roles.scopes[scope]});
}

Sections PageMaker::placeholders(const std::shared_ptr<const FunctionRoles>& roles) const
{
    std::array<std::vector<const Placeholder*>, 3> lists;
    for (const Placeholder& placeholder : roles->placeholders) {
        const Placeholder* pair = roles->find(placeholder.pair);
        const bool isSecond = pair && pair != &placeholder && pair->incoming && !placeholder.incoming;
        const bool isCaptured = placeholder.value && model()[placeholder.value].scope != roles->scope;
        if (!isSecond && (!isCaptured || placeholder.role == Role::Inout))
            lists.at(placeholder.role == Role::Inout        ? 2
                         : placeholder.role == Role::Output ? 1
                                                            : 0)
                .push_back(&placeholder);
    }
    // Weights come after what the caller must provide.
    std::ranges::stable_partition(
        lists[0], [&](const Placeholder* input) { return !input->value || !model()[input->value].tensor; });
    const auto rowOf = [make = *this, roles](const Placeholder* placeholder) {
        const Cell name = placeholder->value ? make.link(placeholder->value, plainText(placeholder->name))
                                             : Cell{plainText(placeholder->name), Cell::Look::Fault};
        Row row{{{{name}, {roleChip(*placeholder)}},
            {{make.typeCell(placeholder->value), muted(placeholder->badges.join(", "))}}}};
        if (const Placeholder* pair = roles->find(placeholder->pair); pair && pair->value && pair != placeholder)
            row.lines.push_back({{muted("comes back as"), make.link(pair->value)}});
        return row;
    };
    return {sectionOf("Inputs", lists[0], rowOf), sectionOf("Outputs", lists[1], rowOf),
        sectionOf("State", lists[2], rowOf)};
}

Section PageMaker::captures(const std::vector<ScopeId>& scopes) const
{
    std::vector<std::pair<ValueId, ScopeId>> captured;
    std::unordered_set<ValueId> seen;
    for (const ScopeId scope : scopes) {
        for (const ValueId value : names().captures(scope)) {
            if (seen.insert(value).second)
                captured.emplace_back(value, scope);
        }
    }
    return sectionOf("Captures", std::move(captured), [make = *this](const std::pair<ValueId, ScopeId>& capture) {
        return make.definitionRow(make.names().firstReadWithin(capture.second, capture.first));
    });
}

Section PageMaker::metadata(const Properties& properties)
{
    return {"Metadata", properties.size(), [&properties](std::size_t index) {
                return factRow(plainText(properties[index].key), {plainLines(properties[index].value)});
            }};
}

Sections joined(std::initializer_list<Sections> parts)
{
    Sections page;
    for (const Sections& part : parts)
        extend(page, part);
    return page;
}

Section headSection(const QString& title, const QString& kind, std::vector<Row> rows, std::string_view doc)
{
    constexpr qsizetype longestTitle = 20;
    Row head{{{{{title, Cell::Look::Title}}, {muted(kind)}}}};
    if (title.size() > longestTitle)
        head.lines = {paragraph(title, Cell::Look::Strong)};
    if (title.size() > longestTitle && !kind.isEmpty())
        head.lines.push_back({{muted(kind)}});
    if (!doc.empty())
        head.lines.push_back(paragraph(plainLines(doc)));
    rows.insert(rows.begin(), std::move(head));
    return sectionOf({}, std::move(rows));
}

} // namespace scopelens
