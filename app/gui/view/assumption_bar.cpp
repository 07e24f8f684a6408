#include "app/gui/view/assumption_bar.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/widget_style.h"

#include <QLabel>
#include <QToolButton>

namespace scopelens {

AssumptionBar::AssumptionBar(QWidget* parent) : QFrame(parent), m_label(plainLabel())
{
    setObjectName("assumptionBar");
    m_label->setAccessibleName("Assumptions");
    QBoxLayout* row = boxRow(this, {{m_label, 1}}, {QMargins(8, 0, 2, 0), 2});
    m_label->setWordWrap(false);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    for (const auto& [text, request] :
        {std::pair("Edit", &AssumptionBar::editRequested), {"Clear", &AssumptionBar::clearRequested}}) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setAccessibleName(QString(text) + " assumptions");
        connect(button, &QToolButton::clicked, this, request);
        row->addWidget(button);
    }
    hide();
}

void AssumptionBar::follow(const Report& report)
{
    constexpr qsizetype longest = 44;
    setVisible(!report.assumed.empty());
    if (report.assumed.empty())
        return;
    const QString all = report.assumed.text();
    QString text = "Assuming " + (all.size() > longest ? all.left(longest) + u'…' : all + u'.');
    if (const auto failures = shapeFailures(report.findings);
        !failures.empty() && failures.front()->severity == Severity::Error)
        text += " Then " + briefNodeLabel(report.model(), failures.front()->place.node) + " fails.";
    m_label->setText(text);
    m_label->setToolTip(plainToolTip(all));
}

} // namespace scopelens
