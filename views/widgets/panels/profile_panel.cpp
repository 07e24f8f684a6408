#include "views/widgets/panels/profile_panel.h"

#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/requests.h"
#include "views/widgets/widget_style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>

namespace scopelens {
namespace {

/// A name, which is shortened from its start, above a muted detail.
class TwoLineDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        const ProfileTable::Entry& entry = static_cast<const ProfileTable*>(index.model())->at(index.row());
        const QFontMetrics& metrics = option.fontMetrics;
        const QRect room = option.rect.adjusted(8, 0, -4, 0);
        const Theme theme = themeOf(*option.widget);
        painter->setPen(theme.text());
        painter->drawText(room, metrics.elidedText(entry.name, Qt::ElideLeft, room.width()));
        painter->setPen(theme.mutedText());
        painter->drawText(
            room.translated(0, metrics.height()), metrics.elidedText(entry.detail, Qt::ElideMiddle, room.width()));
    }
};

} // namespace

ProfilePanel::ProfilePanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_lists(choiceBox("Profile list", {})), m_summary(mutedLabel()),
      m_skipFirst(new QCheckBox("Leave out the first run")), m_close(new QPushButton("Close Profile")),
      m_table(sortedTable(m_entries, "Profile"))
{
    m_summary->setAccessibleName("Profile summary");
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setShowGrid(false);
    m_table->setItemDelegateForColumn(ProfileTable::Name, new TwoLineDelegate(m_table));
    m_table->verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 6);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->resizeSection(ProfileTable::Amount, fontMetrics().horizontalAdvance("888 ms  ") + 8);
    header->resizeSection(ProfileTable::Runs, fontMetrics().horizontalAdvance("Runs") + 18);
    header->setStretchLastSection(true);
    stackPanel(*this, {{m_summary}, {m_skipFirst}, {m_lists, m_close}}, m_table);
    setFocusProxy(m_table);

    connect(m_lists, &QComboBox::currentIndexChanged, this, &ProfilePanel::fill);
    connect(m_table, &QTableView::clicked, this, &ProfilePanel::visit);
    connect(m_table, &QTableView::activated, this, &ProfilePanel::visit);
    connect(m_close, &QPushButton::clicked, this, [this] { emit profileChosen({}); });
    connect(m_skipFirst, &QCheckBox::clicked, this,
        [this](bool skip) { emit profileChosen({m_report->profile->choice.events, skip}); });
    offerLists();
}

void ProfilePanel::setReport(const std::shared_ptr<const Report>& report)
{
    if (std::exchange(m_report, report) == report)
        return;
    offerLists();
    fill();
}

void ProfilePanel::offerLists()
{
    using List = ProfileTable::List;
    const Profile* profile = m_report ? m_report->profile.get() : nullptr;
    const QSignalBlocker blocker(m_lists);
    const QVariant chosen = m_lists->currentData();
    const auto offer = [this](bool applies, const QString& title, List list) {
        if (applies)
            m_lists->addItem(title, static_cast<int>(list));
    };
    m_lists->clear();
    const std::size_t crossings = m_report ? m_report->providers.crossings.size() : 0;
    offer(crossings > 0, "Crossing providers", List::Crossings);
    offer(profile, "Nodes", List::Nodes);
    offer(profile && (profile->scopes.size() > 1 || !profile->groups.empty()), "Groups and scopes", List::Groups);
    offer(profile, "Operators", List::Operators);
    offer(profile && !profile->unmatched.empty(), "Not matched", List::Unmatched);
    m_lists->setCurrentIndex(std::max(m_lists->findData(chosen), 0));
    m_lists->setVisible(m_lists->count() > 0);
    m_close->setVisible(profile);
    m_skipFirst->setVisible(profile && profile->events().runs > 1);
    m_skipFirst->setChecked(profile && profile->choice.skipFirstRun);
    m_summary->setText((profile ? profileSummary(*m_report) : "File › Open Profile shows what ran, and for how long.")
        + (crossings > 0 ? " Crossing providers: " + counted(crossings, "read") + u'.' : QString()));
}

void ProfilePanel::fill()
{
    const auto list = static_cast<ProfileTable::List>(m_lists->currentData().toInt());
    m_job.cancel();
    m_entries.show(list, {});
    if (!m_report)
        return;
    m_job.start([report = m_report, list](const Progress&) { return ProfileTable::entriesOf(*report, list); },
        [this, list](std::vector<ProfileTable::Entry> entries) {
            const bool isTimed = list != ProfileTable::List::Crossings;
            m_table->horizontalHeader()->setSortIndicator(isTimed ? ProfileTable::Amount : -1, Qt::DescendingOrder);
            m_entries.show(list, std::move(entries));
        });
}

void ProfilePanel::visit(const QModelIndex& index)
{
    const ProfileTable::Entry& entry = m_entries.at(index.row());
    if (entry.element != Element()) {
        emit m_requests.select({entry.element});
        return;
    }
    Trace trace{.caption = entry.name + ": " + entry.detail};
    const std::string op = entry.name.toStdString();
    for (const NodeId node : m_report->model().nodes.ids()) {
        if (m_report->profile->nodes[node].runs > 0 && m_report->model()[node].opType == op)
            trace.elements.emplace_back(node);
    }
    emit m_requests.highlight(trace, {});
}

} // namespace scopelens
