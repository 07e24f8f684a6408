// The actions that edit a model.
#include "app/gui/window/commands.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/model_tab.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace scopelens {

void Commands::addModelEdits(QMenu* menu)
{
    using enum UserEdit::Kind;
    QMenu* edits = menu->addMenu("Edit the &Model");
    for (const auto& entry :
        {std::pair("&Rename…", Rename), {"E&xpose as an Output", Expose}, {"Set &Shape…", SetShape},
            {"Set &Type…", SetType}, {"Set &Value…", SetValue}, {"Set &Attribute…", SetAttribute},
            {"&Bypass Node", Bypass}, {"&Drop Output", DropOutput}, {"Set &IR Version…", SetIrVersion}}) {
        const UserEdit::Kind kind = entry.second;
        QAction* action = add(
            edits, entry.first, kind == Rename ? Keys{QKeySequence("F2")} : Keys(),
            [this, kind](PictureController& picture) { m_window.currentTab()->edit({kind, picture.selection()}); },
            [kind](PictureController& picture) {
                return EditRequest{kind, picture.selection()}.applies(picture.resolved());
            });
        if (kind != SetIrVersion)
            m_editActions.append(action);
    }

    const auto isEdited = [](PictureController& picture) { return picture.document().edits().shown() != nullptr; };
    const auto copyCommand = [this](PictureController& picture) {
        const ModelFile& file = m_window.currentTab()->file();
        QApplication::clipboard()->setText(picture.document().edits().shown()->command(file.path(), file.member()));
    };
    edits->addSeparator();
    m_editionActions = {add(
                            edits, "Compare With the &Original", {},
                            [this](PictureController&) { m_window.showEdition(false); }, isEdited),
        add(
            edits, "Save &Copy…", {QKeySequence::Save}, [this](PictureController&) { m_window.showEdition(true); },
            isEdited),
        add(edits, "Copy as Co&mmand", {}, copyCommand, isEdited)};
}

} // namespace scopelens
