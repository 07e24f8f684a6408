#include "views/widgets/panels/outline.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "views/widgets/requests.h"
#include "views/widgets/widget_style.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace scopelens {
namespace {

enum Column { Title, Nodes, Captures, Findings, ColumnCount };

} // namespace

/// Entries are numbered as the scopes are, and the groups follow.
class Outline::Tree : public QAbstractItemModel {
public:
    explicit Tree(Outline* outline) : QAbstractItemModel(outline), m_outline(*outline) {}

    /// Returns whether the tree is another one.
    bool show(const std::shared_ptr<const Report>& report, const ViewState& view)
    {
        m_view = view;
        if (report == m_report)
            return false;
        const bool other = !report || !m_report || report->resolved != m_report->resolved;
        if (other)
            beginResetModel();
        m_report = report;
        build();
        if (other)
            endResetModel();
        return other;
    }

    const ClusterKey& clusterAt(const QModelIndex& index) const { return m_entries[index.internalId()].cluster; }

    QModelIndex indexOf(const ClusterKey& cluster) const
    {
        return createIndex(m_entries[entryOf(cluster)].row, 0, entryOf(cluster));
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override
    {
        return hasIndex(row, column, parent) ? createIndex(row, column, childrenOf(parent)[row]) : QModelIndex();
    }

    QModelIndex parent(const QModelIndex& child) const override
    {
        const auto above = child.isValid() ? parentOf(*m_report->resolved, clusterAt(child)) : std::nullopt;
        return above ? indexOf(*above) : QModelIndex();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.column() > 0 ? 0 : childrenOf(parent).size();
    }
    int columnCount(const QModelIndex&) const override { return ColumnCount; }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        constexpr std::array titles{"Scope or group", "Nodes", "Capt.", "⚑"};
        constexpr std::array meanings{"Closed ones are grey", "Nodes, without those of inner scopes", "Captured values",
            "Findings, with those of inner scopes"};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? titles[section] : role == Qt::ToolTipRole ? meanings[section] : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const ResolvedModel& resolved = *m_report->resolved;
        const Entry& entry = m_entries[index.internalId()];
        const Theme theme = themeOf(m_outline);
        switch (role) {
        case Qt::DisplayRole:
            return index.column() == Title ? clusterTitle(resolved, entry.cluster) : countText(entry, index.column());
        case Qt::ToolTipRole:
            return plainToolTip(nameOf(resolved, entry.cluster.address().element));
        case Qt::TextAlignmentRole:
            return alignmentOf(index.column());
        case Qt::ForegroundRole:
            if (index.column() == Captures)
                return theme.capture();
            if (index.column() == Findings)
                return theme.severity(entry.worst).line;
            return index.column() == Title && isOpen(resolved, m_view, entry.cluster) ? theme.text()
                                                                                      : theme.mutedText();
        default:
            return {};
        }
    }

private:
    struct Entry {
        ClusterKey cluster;
        int row = 0;
        std::vector<quintptr> children;
        std::size_t findings = 0;
        Severity worst = Severity::Note;
    };

    static int alignmentOf(int column) { return (column == Title ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter; }

    std::size_t entryOf(const ClusterKey& cluster) const
    {
        return cluster.group ? m_report->model().scopes.size() + cluster.group.index() : cluster.scope.index();
    }

    const std::vector<quintptr>& childrenOf(const QModelIndex& parent) const
    {
        return parent.isValid() ? m_entries[parent.internalId()].children : m_roots;
    }

    QString countText(const Entry& entry, int column) const
    {
        const auto& [scope, calls, group] = entry.cluster;
        std::size_t count = entry.findings;
        if (column == Nodes)
            count = group ? m_report->resolved->groups[group].size : m_report->model()[scope].nodes.size();
        else if (column == Captures)
            count = group ? 0 : m_report->names().captures(scope).size();
        return count == 0 && column != Nodes ? QString() : QString::number(count);
    }

    void build()
    {
        m_entries.clear();
        m_roots.clear();
        if (!m_report)
            return;
        const Model& model = m_report->model();
        const ResolvedModel& resolved = *m_report->resolved;
        for (const ScopeId scope : model.scopes.ids())
            m_entries.push_back({{scope}});
        for (const GroupId group : resolved.groups.ids())
            m_entries.push_back({{resolved.groups[group].scope, {}, group}});
        // Groups come first, in the order of the flow.
        for (std::size_t step = 0; step < m_entries.size(); ++step) {
            const std::size_t entry = (step + model.scopes.size()) % m_entries.size();
            const auto above = parentOf(resolved, m_entries[entry].cluster);
            auto& siblings = above ? m_entries[entryOf(*above)].children : m_roots;
            m_entries[entry].row = static_cast<int>(siblings.size());
            siblings.push_back(entry);
        }
        for (const Finding& finding : m_report->findings) {
            const Element place = finding.place.node ? Element(finding.place.node) : Element(finding.place.scope);
            for (auto cluster = clusterOf(resolved, {place}); cluster; cluster = parentOf(resolved, *cluster)) {
                Entry& entry = m_entries[entryOf(*cluster)];
                ++entry.findings;
                entry.worst = std::max(entry.worst, finding.severity);
            }
        }
    }

    Outline& m_outline;
    std::shared_ptr<const Report> m_report;
    ViewState m_view;
    std::vector<Entry> m_entries;
    std::vector<quintptr> m_roots;
};

Outline::Outline(Requests& requests, QWidget* parent) : QTreeView(parent), m_requests(requests), m_tree(new Tree(this))
{
    setAccessibleName("Outline");
    setModel(m_tree);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(11);
    setTextElideMode(Qt::ElideRight);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(Title, QHeaderView::Stretch);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    header()->resizeSection(Nodes, 7 * digit);
    header()->resizeSection(Captures, 6 * digit);
    header()->resizeSection(Findings, 4 * digit);

    connect(this, &QTreeView::clicked, this,
        [this](const QModelIndex& index) { emit m_requests.select(m_tree->clusterAt(index).address()); });
    connect(this, &QTreeView::doubleClicked, this,
        [this](const QModelIndex& index) { emit m_requests.viewAlone(m_tree->clusterAt(index)); });
}

void Outline::follow(const std::shared_ptr<const Report>& report, const ViewState& view, const Address& selection)
{
    constexpr std::size_t mostUnfolded = 30;
    if (m_tree->show(report, view) && report) {
        if (report->model().scopes.size() + report->resolved->groups.size() <= mostUnfolded)
            expandAll();
        else
            expand(m_tree->indexOf({Model::main}));
    }
    if (report) {
        setCurrentIndex(m_tree->indexOf(clusterAt(*report->resolved, selection)));
        scrollTo(currentIndex());
    }
    viewport()->update();
}

void Outline::keyPressEvent(QKeyEvent* event)
{
    if (currentIndex().isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit m_requests.select(m_tree->clusterAt(currentIndex()).address());
    else if (currentIndex().isValid() && event->key() == Qt::Key_Space)
        emit m_requests.toggle(m_tree->clusterAt(currentIndex()));
    else
        QTreeView::keyPressEvent(event);
}

void Outline::contextMenuEvent(QContextMenuEvent* event)
{
    if (currentIndex().isValid())
        emit menuRequested(m_tree->clusterAt(currentIndex()).address(), event->globalPos());
}

} // namespace scopelens
