#pragma once

#include "model/report/report.h"
#include "views/diagram/view_state.h"
#include "views/widgets/copy_request.h"
#include "views/widgets/edit_request.h"
#include "views/widgets/rows/row.h"

namespace scopelens {

class Requests;

/// Makes the cells, rows and sections that pages share. Rows are made late, so they hold a copy of it.
class PageMaker {
public:
    PageMaker(std::shared_ptr<const Report> report, Requests& requests, CallPath calls = {});

    const Report& report() const { return *m_report; }
    const ResolvedModel& resolved() const { return *m_report->resolved; }
    const Model& model() const { return m_report->model(); }
    const Names& names() const { return m_report->names(); }
    const CallPath& calls() const { return m_calls; }
    Requests& requests() const { return *m_requests; }
    PageMaker at(CallPath calls) const { return {m_report, *m_requests, std::move(calls)}; }
    /// For links into the function that `call` calls, opened in place there.
    PageMaker inside(NodeId call) const;

    Action selecting(const Element& element) const;
    /// The element's name, in the colour of a capture or a fault where it is such a read.
    Cell link(const Element& element) const;
    Cell link(const Element& element, const QString& text) const;
    Cell tensorLink(TensorId tensor, const QString& name) const;
    Cell viewAloneLink(const ClusterKey& cluster) const;
    /// Empty where no copies are made.
    Cell copyLink(const QString& text, CopyRequest request) const;
    /// The row with a link that starts the edit, where that is offered.
    Row editable(Row row, UserEdit::Kind kind, const Element& element, const std::string& attribute = {}) const;
    /// A long type has the short names of the dimensions that the picture has.
    Cell typeCell(ValueId value) const;
    /// A name with the value's type: beside it where both are short, else below it.
    Row typedRow(const QString& label, Cell name, ValueId value) const;
    static Cell roleChip(const Placeholder& placeholder);

    /// Its size, and what can be done with it.
    Row clusterRow(const ClusterKey& cluster, std::size_t nodes) const;
    /// A name that is read, with its type and where it is defined.
    Row definitionRow(ReadId read, const QString& parameter = {}) const;
    /// The node or graph output that does the reading.
    Row readerRow(ReadId read) const;
    Row findingRow(const Finding& finding, bool withRepair) const;

    Section findings(const std::function<bool(const Place&)>& isHere) const;
    /// Inputs, outputs and state, with each pair once. Captures have a section of their own.
    Sections placeholders(const std::shared_ptr<const FunctionRoles>& roles) const;
    Sections placeholders(ScopeId scope) const;
    Section nodes(const std::vector<NodeId>& nodes) const;
    /// The rows "To copy in" and "To copy out".
    std::vector<Row> traffic(const FunctionRoles& function) const;
    /// What these scopes capture, each value once. A link traces its first read inside them.
    Section captures(const std::vector<ScopeId>& scopes) const;
    static Section metadata(const Properties& properties);

private:
    std::shared_ptr<const Report> m_report;
    Requests* m_requests;
    CallPath m_calls;
};

/// The top of a page: a title, what kind of thing it is, and then the rows.
Section headSection(const QString& title, const QString& kind, std::vector<Row> rows, std::string_view doc = {});

/// The parts of a page, one after the other.
Sections joined(std::initializer_list<Sections> parts);

Sections modelPage(const PageMaker& make);
Sections scopePage(const PageMaker& make, ScopeId scope);
Sections groupPage(const PageMaker& make, GroupId group);
Sections nodePage(const PageMaker& make, NodeId node);
Sections valuePage(const PageMaker& make, ValueId value);
Sections readPage(const PageMaker& make, ReadId read);

/// An If's or a Loop's condition with links for its names, and whether it is decided.
Row conditionRow(const PageMaker& make, NodeId owner);
/// How the shape of a Loop's or a Scan's state changes.
std::vector<Line> carriedLines(const PageMaker& make, const Inference::Carried& carried);
/// What a profile or an .ort file says of a node.
Sections profileSections(const PageMaker& make, NodeId node);
/// How often and how long a scope or a group ran; none without a profile.
std::vector<Row> profileRows(const PageMaker& make, const ClusterKey& cluster);
/// The slots between a node and its bodies or function; an If's branches side by side.
Sections bindingSections(const PageMaker& make, NodeId node);
/// What the function's attribute `name` amounts to through the page's calls.
Row appliedAttributeRow(const PageMaker& make, const QString& label, FunctionId function, const std::string& name);

} // namespace scopelens
