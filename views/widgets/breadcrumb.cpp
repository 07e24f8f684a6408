#include "views/widgets/breadcrumb.h"

#include "model/analysis/address/resolved_model.h"
#include "views/widgets/requests.h"
#include "views/widgets/widget_style.h"

#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr int widestCrumb = 210;
constexpr int padding = 16;
constexpr int separatorWidth = 10;

} // namespace

Breadcrumb::Breadcrumb(Requests& requests, QWidget* parent) : QWidget(parent), m_requests(requests)
{
    setAccessibleName("Breadcrumb");
    setFixedHeight(fontMetrics().height() + 10);
}

void Breadcrumb::setPlace(const ResolvedModel& resolved, const ClusterKey& cluster)
{
    std::vector<Crumb> crumbs;
    for (std::optional step = cluster; step; step = parentOf(resolved, *step))
        crumbs.push_back({clusterTitle(resolved, *step), step->address()});
    std::ranges::reverse(crumbs);
    if (std::exchange(m_crumbs, crumbs) != crumbs) {
        updateGeometry();
        arrange();
    }
}

QSize Breadcrumb::sizeHint() const
{
    int width = m_crumbs.size() > 1 ? fontMetrics().horizontalAdvance("…") + padding : 0;
    for (const Crumb& crumb : m_crumbs)
        width +=
            std::min(fontMetrics().horizontalAdvance(crumb.title.right(500)), widestCrumb) + padding + separatorWidth;
    return {width, height()};
}

void Breadcrumb::resizeEvent(QResizeEvent*)
{
    arrange();
}

void Breadcrumb::arrange()
{
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    if (m_crumbs.empty())
        return;
    const auto shortened = [this](const Crumb& crumb) {
        return fontMetrics().elidedText(crumb.title.right(500), Qt::ElideLeft, widestCrumb);
    };
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text) + padding; };

    // The first and as many of the last as fit; those between go into a menu.
    std::size_t firstOfTail = m_crumbs.size();
    int room = width() - widthOf(shortened(m_crumbs.front())) - widthOf("…") - separatorWidth;
    while (firstOfTail > 1 && (room -= widthOf(shortened(m_crumbs[firstOfTail - 1])) + separatorWidth) >= 0)
        --firstOfTail;

    int x = 0;
    const auto place = [&](QWidget* widget, int extent) {
        widget->setGeometry(x, 0, extent, height());
        widget->show();
        x += extent;
    };
    const auto addButton = [&](const QString& text) {
        if (x > 0) {
            auto* separator = new QLabel("/", this);
            separator->setAlignment(Qt::AlignCenter);
            separator->setProperty("muted", true);
            place(separator, separatorWidth);
        }
        auto* button = new QToolButton(this);
        button->setAutoRaise(true);
        button->setText(withoutMnemonics(text));
        place(button, widthOf(text));
        return button;
    };
    QMenu* skipped = nullptr;
    for (std::size_t index = 0; index < m_crumbs.size(); ++index) {
        const Crumb& crumb = m_crumbs[index];
        const auto visit = [this, address = crumb.address] { emit m_requests.select(address); };
        if (index == 0 || index >= firstOfTail) {
            QToolButton* button = addButton(shortened(crumb));
            button->setToolTip(plainToolTip(crumb.title));
            connect(button, &QToolButton::clicked, this, visit);
            continue;
        }
        if (!skipped) {
            QToolButton* button = addButton("…");
            button->setAccessibleName("Scopes in between");
            skipped = new QMenu(button);
            connect(button, &QToolButton::clicked, skipped,
                [button, skipped] { skipped->popup(button->mapToGlobal(button->rect().bottomLeft())); });
        }
        skipped->addAction(withoutMnemonics(shortened(crumb)), this, visit);
    }
}

} // namespace scopelens
