"""The ways in which an analysis fools its author."""

from logitlab.practice.items import Option, Quiz

LEAK = Quiz(
    name="project-leak",
    question=(
        "A hospital wants to predict, **on the day of admission**, who will stay more than a "
        "week. Which of these columns from last year's records must stay out of the model?"
    ),
    options=[
        Option(
            "age",
            "Age, since the hospital can do nothing to change it",
            "A feature need not be something that you can change. Age is known on admission, "
            "so it can be used.",
            misconception="coefficient-as-cause",
        ),
        Option(
            "meals",
            "The number of meals served to the patient",
            "It is counted after the stay, and it all but states the answer. It would score "
            "superbly on held-out rows too, and be unknown on the day that it is needed.",
            right=True,
        ),
        Option(
            "earlier",
            "The length of the patient's previous stay",
            "It resembles the target, but it lies in the past and is on file at admission. "
            "That makes it a fair feature.",
            misconception="giveaway-column",
        ),
        Option(
            "none",
            "None: held-out rows will expose a bad one",
            "The held-out rows come from the same finished records, so they hold the same "
            "giveaway. Only knowing when each column is filled in can catch it.",
            misconception="giveaway-column",
        ),
    ],
    misconception="giveaway-column",
)

GAPS = Quiz(
    name="project-gaps",
    question=(
        "Suppose that the scales failed for the heaviest birds, and that those rows were left "
        "out for their missing mass. What does the held-out score then describe?"
    ),
    options=[
        Option(
            "all",
            "All the birds, only a little less precisely",
            "That would hold if the gaps fell at random. These fall on one kind of bird, which "
            "is now absent from the held-out rows as well.",
            misconception="harmless-gaps",
        ),
        Option(
            "nothing",
            "Nothing, until zeros are put in the gaps",
            "A zero would turn the heaviest birds into the lightest. That is worse than an "
            "admitted gap.",
            misconception="harmless-gaps",
        ),
        Option(
            "weighed",
            "Only birds like those that could be weighed",
            "The heavy birds are missing from the fit and from the check, so the score says "
            "nothing about them. Report how many rows went, and ask why.",
            right=True,
        ),
    ],
    misconception="harmless-gaps",
)

MASS = Quiz(
    name="project-mass",
    question=(
        "In each of the three species, males are heavier than females on average. Before you "
        "see the data: how will body mass **alone** do at telling the sexes apart?"
    ),
    options=[
        Option(
            "poor",
            "Only somewhat better than a coin toss",
            "Gentoos outweigh the other species by more than males outweigh females. A middling "
            "mass may be a large male Adélie or a small female Gentoo.",
            right=True,
        ),
        Option(
            "good",
            "Nearly as well as all four measurements",
            "It would do well within one species. With the species mixed, a female Gentoo "
            "outweighs most males of the other two.",
            misconception="mixed-groups",
        ),
        Option(
            "perfect",
            "So well that the classes are separated",
            "Separation needs a mass above which every bird is male. The sexes overlap even "
            "within one species.",
            misconception="mixed-groups",
        ),
    ],
    misconception="mixed-groups",
    prediction=True,
)

CHOOSING = Quiz(
    name="project-choosing",
    question=(
        "You try 200 sets of columns and keep the one with the best cross-validated loss. On "
        "fresh data, what should you expect of that winner's loss?"
    ),
    options=[
        Option(
            "same",
            "The same, as no row was scored by its own fit",
            "That makes each of the 200 scores fair on its own. But you then picked the lowest, "
            "and the lowest of many noisy scores is usually a lucky one.",
            misconception="winner-stays-fair",
        ),
        Option(
            "lower",
            "Lower, as the wide search found a better model",
            "The search may well find a better model. Its score still holds the luck that "
            "helped it win, and the luck does not come back.",
            misconception="winner-stays-fair",
        ),
        Option(
            "higher",
            "Higher, as some of its lead was luck",
            "Choosing is a kind of fitting, and it used every fold. That is why some rows are "
            "kept out of the choosing too.",
            right=True,
        ),
    ],
    misconception="winner-stays-fair",
)

SECOND_LOOK = Quiz(
    name="project-second-look",
    question=(
        "After seeing the errors of 2009, you widen the band of birds sent to the laboratory "
        "until those errors vanish. What can you now say about the new band?"
    ),
    options=[
        Option(
            "untested",
            "It is an idea that another season must test",
            "The 2009 birds chose the band, so for the band they are training data. You may "
            "use it, but its 2009 cost is no longer a fair forecast.",
            right=True,
        ),
        Option(
            "proved",
            "It makes no errors on held-out birds",
            "Those birds stopped being held out when you tuned the band to them. Some band "
            "removes the errors of any season that you have already seen.",
            misconception="test-leak",
        ),
        Option(
            "fair",
            "Its cost is fair, since no weight was refitted",
            "The band is as much a part of the plan as the weights are. Anything that is tuned "
            "on the test rows flatters their score.",
            misconception="test-leak",
        ),
    ],
    misconception="test-leak",
)

ROW_NUMBER = Quiz(
    name="project-row-number",
    question=(
        "Your file lists all the healthy people first and all the patients after them. Its "
        "first column numbers the rows. What happens if that column is used as a feature?"
    ),
    options=[
        Option(
            "ignored",
            "It gets a weight near 0, since it means nothing",
            "The fit can't know what a column means. In this file a high row number goes with "
            "being a patient every time.",
            misconception="giveaway-column",
        ),
        Option(
            "perfect",
            "It predicts the file perfectly, and nobody else",
            "One cut in the row number separates the classes, in shuffled held-out rows too. A "
            "new person's row number says nothing about their health.",
            right=True,
        ),
        Option(
            "caught",
            "It fits the training rows, but fails the held-out ones",
            "A held-out row keeps its number, which still says which half of the file it came "
            "from. The check is fooled along with the fit.",
            misconception="giveaway-column",
        ),
    ],
    misconception="giveaway-column",
)
