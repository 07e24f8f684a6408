#include "app/gui/window/start_page.h"

#include "app/gui/common/app_style.h"
#include "app/gui/common/preferences.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace scopelens {
namespace {

QLayout* column(const QString& title, RowList* list)
{
    QLabel* heading = plainLabel(title);
    heading->setProperty("heading", true);
    heading->setIndent(12);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    return boxColumn(nullptr, {{heading}, {list}}, {.spacing = 6});
}

} // namespace

QList<Example> bundledExamples()
{
    return {{":/examples/decoding_loop.txtpb", "A decoding loop", "Click a captured name to find its definition"},
        {":/examples/broken_branches.txtpb", "A model with faults", "See what a tool broke, and repair it in a copy"},
        {":/examples/layers_as_functions.txtpb", "Layers as functions",
            "Calls that open in place, each with its cache"},
        {.path = ":/examples/running_variance.onnxtxt",
            .title = "Run a Loop that makes a NaN",
            .description = "Step through its iterations to where the NaN begins",
            .run = true},
        {":/examples/decoding_loop.txtpb", "What an optimizer changed",
            "The loop beside the .ort file that was made of it", ":/examples/decoding_loop.ort"},
        {":/examples/echo.onnxtxt", "What a quantizer broke", "Click Run Both to find the scale that clips",
            ":/examples/echo.uint8.onnxtxt"},
        {":/examples/decoding_loop.txtpb", "Where the time went", "The loop with a profile of two runs", {},
            ":/examples/decoding_loop.profile.json"}};
}

StartPage::StartPage(QWidget* parent)
    : QWidget(parent), m_examples(new RowList("Examples")), m_recent(new RowList("Recent files"))
{
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(64));
    auto* name = new QLabel("Scopelens");
    name->setStyleSheet("font-size: 22pt; font-weight: bold");
    QLabel* purpose = plainLabel("See where every value in an ONNX model comes from, across all its scopes.");
    QLayout* words = boxColumn(nullptr, {{name}, {purpose}}, {.spacing = 2});
    QLayout* masthead = boxRow(nullptr, {{logo}, {words, 1}}, {QMargins(10, 0, 0, 0), 14});

    auto* open = new QPushButton("Open a model…");
    open->setObjectName("primary");
    open->setMinimumSize(150, 34);
    connect(open, &QPushButton::clicked, this, &StartPage::browseRequested);
    QLayout* opening =
        boxRow(nullptr, {{open}, {mutedLabel("or drop one anywhere in this window"), 1}}, {QMargins(12, 0, 0, 0), 12});

    QLayout* lists = boxRow(nullptr, {{column("Examples", m_examples), 1}, {column("Recent files", m_recent), 1}});

    auto* sheet = new QWidget;
    sheet->setMaximumSize(760, 600);
    boxColumn(sheet, {{masthead}, {opening}, {lists, 1}}, {.spacing = 28});
    auto* centre = new QGridLayout(this);
    centre->addWidget(sheet, 1, 1);
    centre->setRowStretch(0, 2);
    centre->setRowStretch(1, 12);
    centre->setRowStretch(2, 1);
    centre->setColumnStretch(0, 1);
    centre->setColumnStretch(1, 12);
    centre->setColumnStretch(2, 1);
    setFocusProxy(open);
    refresh();
}

void StartPage::refresh()
{
    const auto entry = [](const QString& title, const Action& open, const Line& detail) {
        return Row{{{{{title, Cell::Look::Plain, open}}}, detail}};
    };
    std::vector<Row> examples;
    for (const Example& example : bundledExamples())
        examples.push_back(entry(
            example.title, [this, example] { emit exampleRequested(example); },
            paragraph(example.description, Cell::Look::Muted)));
    m_examples->setPage({sectionOf({}, std::move(examples))});

    std::vector<Row> recent;
    for (const QString& path : recentFiles())
        recent.push_back(entry(QFileInfo(path).fileName(), [this, path] { emit openRequested(path); },
            {{muted(QDir::toNativeSeparators(QFileInfo(path).path()))}}));
    if (recent.empty())
        recent.push_back({{{{muted("The models that you open are listed here.")}}}});
    m_recent->setPage({sectionOf({}, std::move(recent))});
}

} // namespace scopelens
