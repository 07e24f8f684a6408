#include "views/layout/phases.h"

#include <vector>

namespace scopelens::layout {

// Isotonic regression by pooling adjacent violators: wishes that collide move together, as one block.
void spread(std::span<Wish> wishes)
{
    struct Block {
        double left;
        double width;
        double weight;
        std::size_t count;
    };
    std::vector<Block> blocks;
    for (const Wish& wish : wishes) {
        Block block{wish.position - wish.width / 2, wish.width, wish.weight, 1};
        while (!blocks.empty() && blocks.back().left + blocks.back().width > block.left) {
            const Block& before = blocks.back();
            const double weight = before.weight + block.weight;
            block = {(before.left * before.weight + (block.left - before.width) * block.weight) / weight,
                before.width + block.width, weight, before.count + block.count};
            blocks.pop_back();
        }
        blocks.push_back(block);
    }

    auto wish = wishes.begin();
    for (const Block& block : blocks) {
        double left = block.left;
        for (std::size_t member = 0; member < block.count; ++member, ++wish) {
            wish->position = left + wish->width / 2;
            left += wish->width;
        }
    }
}

} // namespace scopelens::layout
