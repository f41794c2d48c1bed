"""Count how often a text search says that nothing fits, for present and absent subjects.

    python -m benchmarks.text_fit HOME

The subjects are model-labelled for a general collection of Western paintings. None of them was
used to choose the thresholds.
"""

import argparse
from pathlib import Path

import paragone

PRESENT = (
    *("a man with a moustache", "a windmill", "a path through a wood", "roses", "a baby"),
    *("a woman sewing", "a soldier", "a lake at dusk", "a town seen from a hill", "a cottage"),
    *("two women talking", "a boy", "a reclining nude", "a table with bread and wine", "sheep"),
    *("Christ on the cross", "a meadow in spring", "fishermen", "a waterfall", "ruins"),
    *("a lady in a blue gown", "a monk", "a street in Paris", "waves", "a field of wheat"),
    *("a man on horseback", "a family", "bathers", "a tree", "a woman in profile"),
    *("a kitchen", "a castle", "dancers", "grapes", "a grey sky", "a man writing", "a canal"),
    *("a girl with flowers in her hair", "birds", "a valley with distant mountains"),
)
ABSENT = (
    *("a man taking a selfie with an iPhone", "a school bus", "a tennis racket", "a chainsaw"),
    *("a polar bear on a trampoline", "a coffee machine", "a container ship in a port"),
    *("a wifi router", "a police car with flashing lights", "a bowl of ramen", "a treadmill"),
    *("a sloth", "a parking meter", "an airport security queue", "a virtual reality headset"),
    *("a Christmas jumper", "a hospital MRI scanner", "a baseball stadium", "a barcode"),
    *("a child playing Minecraft", "a fridge full of soda cans", "a roller coaster", "a stapler"),
    *("a tractor with a GPS antenna", "a doughnut with sprinkles", "a jet ski", "a USB cable"),
    *("a platypus", "a shopping trolley", "a data centre", "a hot dog stand", "a Segway"),
    *("a fire extinguisher", "a golf cart", "the Mars rover", "a bowling alley", "a lawn mower"),
    *("a DJ at a turntable", "a face mask and hand sanitiser", "a Rubik's cube"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with paragone.open(parser.parse_args().home) as collection:
        for name, texts in (("present", PRESENT), ("absent", ABSENT)):
            flagged = [text for text in texts if collection.similar(paragone.Sentence(text)).notice]
            print(f"{name}: nothing fits for {len(flagged)} of {len(texts)}: {flagged}")


if __name__ == "__main__":
    main()
