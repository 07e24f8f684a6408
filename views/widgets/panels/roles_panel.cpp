#include "views/widgets/panels/roles_panel.h"

#include "views/widgets/panels/controls.h"
#include "views/widgets/requests.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSplitter>
#include <QTableView>

namespace scopelens {
namespace {

QTableView* tableOf(RoleMatrix& matrix, const QString& accessibleName)
{
    QTableView* table = sortedTable(matrix, accessibleName);
    table->setTextElideMode(Qt::ElideLeft);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    const int line = table->fontMetrics().height();
    QHeaderView* header = table->horizontalHeader();
    header->setFixedHeight(2 * line + 10);
    header->setDefaultSectionSize(8 * line);
    header->setTextElideMode(Qt::ElideNone);
    return table;
}

/// The read by which a value enters a function or leaves it; else its definition.
Element placeOf(const ResolvedModel& resolved, const FunctionRoles& function, const Placeholder& placeholder)
{
    if (!placeholder.value)
        return function.scope;
    if (function.provider)
        return placeholder.value;
    const Model& model = resolved.model;
    if (function.group) {
        const auto& nodes = resolved.groups[function.group].nodes;

        const auto reads = resolved.names.readsOf(placeholder.value);
        const auto found = std::ranges::find_if(
            reads, [&](ReadId read) { return std::ranges::binary_search(nodes, resolved.names[read].node); });
        return found == reads.end() || placeholder.role == Role::Output ? Element(placeholder.value) : Element(*found);
    }
    const ReadId read = model[placeholder.value].scope == function.scope
        ? ReadId()
        : resolved.names.firstReadWithin(function.scope, placeholder.value);
    return read ? Element(read) : Element(placeholder.value);
}

} // namespace

RolesPanel::RolesPanel(Requests& requests, QWidget* parent)
    : QWidget(parent), m_requests(requests), m_placeholder(filterBox("Filter placeholders", "Filter placeholders")),
      m_function(filterBox("Filter functions", "Filter scopes and functions")), m_role(roleBox()),
      m_traffic(plainLabel()), m_names(tableOf(m_matrix, "Placeholders")), m_table(tableOf(m_matrix, "Roles"))
{
    m_traffic->setAccessibleName("Bytes to copy");
    m_names->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_names->horizontalHeader()->setStretchLastSection(true);
    m_names->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    auto* tables = new QSplitter;
    tables->setChildrenCollapsible(false);
    tables->addWidget(m_names);
    tables->addWidget(m_table);
    tables->setStretchFactor(1, 1);
    tables->setSizes({260, 600});
    auto* copy = new QPushButton("Copy as text");
    auto* copyRows = new QPushButton("Copy as rows");
    copyRows->setToolTip("A row for each placeholder of each function");
    stackPanel(*this, {{m_placeholder, m_function, m_role, copy, copyRows}, {m_traffic}}, tables);
    setFocusProxy(m_placeholder);
    m_matrix.setTheme(themeOf(*this));

    for (const auto& [table, other] : {std::pair(m_names, m_table), std::pair(m_table, m_names)}) {
        connect(
            table->verticalScrollBar(), &QScrollBar::valueChanged, other->verticalScrollBar(), &QScrollBar::setValue);
        connect(table, &QTableView::clicked, this, &RolesPanel::visit);
        connect(table, &QTableView::activated, this, &RolesPanel::visit);
        connect(table->horizontalHeader(), &QHeaderView::sectionClicked, this, [this, other = other](int column) {
            other->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
            describe(column);
        });
    }
    connect(&m_matrix, &QAbstractItemModel::modelReset, this, [this] {
        for (int column = 0; column < m_matrix.columnCount(); ++column) {
            m_names->setColumnHidden(column, column > 0);
            m_table->setColumnHidden(column, column == 0);
        }
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentColumnChanged, this,
        [this](const QModelIndex& index) { describe(index.column()); });
    for (const QLineEdit* box : {m_placeholder, m_function})
        connect(box, &QLineEdit::textChanged, this, &RolesPanel::refilter);
    connect(m_role, &QComboBox::currentIndexChanged, this, &RolesPanel::refilter);
    for (QPushButton* button : {copy, copyRows}) {
        connect(button, &QPushButton::clicked, this, [this, asRows = button == copyRows] {
            m_copying.start(
                m_matrix.textMaker(asRows), [](const QString& text) { QApplication::clipboard()->setText(text); });
        });
    }
    refilter();
}

void RolesPanel::setReport(const std::shared_ptr<const Report>& report)
{
    if (std::exchange(m_report, report) != report)
        refilter();
}

void RolesPanel::refilter()
{
    m_matrix.show(m_report, {m_placeholder->text(), m_function->text(), chosenRole(*m_role)});
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    const QHeaderView* names = m_names->horizontalHeader();
    m_matrix.sort(names->sortIndicatorSection(), names->sortIndicatorOrder());
    describe(1);
}

void RolesPanel::describe(int column)
{
    if (m_matrix.columnCount() == 1)
        m_traffic->setText(m_report ? "No placeholder passes the filters." : "");
    else if (column > 0)
        m_traffic->setText(m_matrix.trafficOf(*m_matrix.functionAt(column)));
}

void RolesPanel::visit(const QModelIndex& index)
{
    const Placeholder* placeholder = m_matrix.placeholderAt(index);
    const FunctionRoles* function = m_matrix.functionAt(index.column());
    if (function && placeholder)
        emit m_requests.select({placeOf(*m_report->resolved, *function, *placeholder)});
    else if (function)
        emit m_requests.select(ClusterKey{function->scope, {}, function->group}.address());
    else if (placeholder->value)
        emit m_requests.select({placeholder->value});
}

void RolesPanel::changeEvent(QEvent* event)
{
    m_matrix.setTheme(themeOf(*this));
    QWidget::changeEvent(event);
}

} // namespace scopelens
