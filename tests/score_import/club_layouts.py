"""Made-up sheets in the layouts that clubs keep. In each text, " / " ends a row and " ; " a game."""

# The sheet, and its games' totals.
CLEAR = {
    "weeks down": (
        "Week,Ann,Bob,Cat / 1,45,52,38 / 2,30,60,70 / Total,75,112,108",
        "Ann 45,Bob 52,Cat 38 ; Ann 30,Bob 60,Cat 70",
    ),
    "weeks across": (
        "Name,Week 1,Week 2,Total,Average / Ann,45,50,95,47.5 / Bob,52,41,93,46.5",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "games across": (
        "Player,Game 1,Game 2,Total,Rank / Ann,45,50,95,1 / Bob,52,41,93,2",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "members and guests": (
        "Name,Type,Round 1,Round 2,Total / Ann,Member,45,62,107 / Bob,Guest,39,41,80 / Cy,Member,51,40,91",
        "Ann 107,Bob 80,Cy 91",
    ),
    "members and guests, last": (
        "Name,Score,Status / Ann,45,member / Bob,39,member / Cy,51,guest",
        "Ann 45,Bob 39,Cy 51",
    ),
    "players and stand-ins, first": (
        "Role,Name,1,2 / Player,Ann,4,5 / Sub,Bob,3,9 / Player,Cy,5,1",
        "Ann 9,Bob 12,Cy 6",
    ),
    "a column called Member": (
        "Name,Member,Score / Ann,Member,45 / Bob,Guest,39",
        "Ann 45,Bob 39",
    ),
    "prizes": (
        "Name,Round 1,Round 2,Total,Prize / Ann,45,62,107,$10 / Bob,39,41,80, / Cy,51,40,91,$5",
        "Ann 107,Bob 80,Cy 91",
    ),
    "prizes for a season": (
        "Name,Week 1,Week 2,Total,Prize / Ann,45,50,95,£10 / Bob,52,41,93,£5",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "places, shared": (
        "Came,Name,Round 1,Round 2 / 1st,Ann,45,62 / 2nd,Bob,39,41 / 2nd,Cy,40,40",
        "Ann 107,Bob 80,Cy 80",
    ),
    "places each week": (
        "Week,Name,Score,Came / 1,Ann,45,2nd / ,Bob,52,1st / 2,Ann,50,1st / ,Bob,41,2nd",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "sides under each round, parts down": (
        ",Round 1,,Round 2, / ,Us,Them,Us,Them / Books,1000,500,1500,1000 / Cards,435,380,510,620"
        " / Minus,45,120,200,15 / Total,1390,760,1810,1605",
        "Us 3200,Them 2365",
    ),
    "a total under each round's parts": (
        ",Us,Them / Round 1 / Books,800,600 / Cards,200,300 / Total,1000,900 / Round 2"
        " / Books,2000,1800 / Cards,500,400 / Total,2500,2200",
        "Us 3500,Them 3100",
    ),
    "a total under each round": (
        "Round,Us,Them / 1,1000,900 / Round total,1000,900 / 2,2500,2200 / Round total,2500,2200",
        "Us 3500,Them 3100",
    ),
    "totals so far, unlabelled": (
        "Us,Them / 1000,900 / 1200,1100 / 2200,2000 / 1300,1100 / 3500,3100",
        "Us 3500,Them 3100",
    ),
    "birthdays": (
        "Name,Birthday,Score / Ann,1950-03-01,62 / Bob,1948-07-22,55 / Cy,1961-11-30,48",
        "Ann 62,Bob 55,Cy 48",
    ),
    "the date of joining, then of play": (
        "Name,Date joined,Date,Score / Ann,2019-03-01,2024-01-05,62 / Bob,2021-07-22,2024-01-05,55",
        "Ann 62,Bob 55",
    ),
    "a progressive drive's card": (
        "Name,Table,Score,Table,Score / Ann,1,30,1,32 / Bob,1,25,2,30 / Cy,2,24,1,24",
        "Ann 62,Bob 55,Cy 48",
    ),
    "details above the table": (
        "Date:,2024-03-05 / Decks:,5 / Round,Us,Them / 1,1000,900 / 2,2500,2200",
        "Us 3500,Them 3100",
    ),
    "prizes in a second list": (
        "Name,Score / Ann,62 / Bob,55 / Cy,48 /  / Name,Prize / Ann,20 / Bob,10 / Cy,5",
        "Ann 62,Bob 55,Cy 48",
    ),
    "last week's under the total": (
        "Hole,Ann,Bob / 1,5,7 / 2,7,8 / Total,12,15 / Last week,20,31 / Times went out,2,0",
        "Ann 12,Bob 15",
    ),
    "the cards' values under the total": (
        "Hole,Ann,Bob / 1,5,7 / 2,7,8 / Total,12,15 /  / Card values / Ace,1 / King,0 / Joker,-2",
        "Ann 12,Bob 15",
    ),
    "a sheet that was not played on": (
        "Hole,Ann,Bob / 1,5,7 / 2,7,8 / Total,12,15 /  / Hole,Ann,Bob / 1,, / 2,, / Total,0,0",
        "Ann 12,Bob 15",
    ),
    "tonight's beside the season's": (
        "Name,Tonight,Season total / Ann,62,162 / Bob,55,255 / Cy,48,138",
        "Ann 62,Bob 55,Cy 48",
    ),
    "a form's own words": ("Your name,Your score / Ann,62 / Bob,55 / Cy,48", "Ann 62,Bob 55,Cy 48"),
    "tricks": ("Name,Tricks / Ann,62 / Bob,55 / Cy,48", "Ann 62,Bob 55,Cy 48"),
    "a date in the cell beside its word": (
        "Date:,3/15/2024,,Scorer:,Ann / ,Us,Them / Round 1 / Books,1000,600 / Cards,250,200 / Round 2"
        " / Books,1200,1100 / Cards,300,400",
        "Us 2750,Them 2300",
    ),
    "a game's number beside its word": (
        "Game,1 / ,Us,Them / Round 1,1250,800 / Round 2,1500,1500",
        "Us 2750,Them 2300",
    ),
    "Team in the corner": (
        "Team,Us,Them / Round 1 / Books,1000,600 / Cards,250,200 / Round 2 / Books,1200,1100 / Cards,300,400",
        "Us 2750,Them 2300",
    ),
    "a heading for each round": (
        "Round 1,Us,Them / Books,1000,600 / Cards,250,200 / Round 2,Us,Them / Books,1200,1100"
        " / Cards,300,400 / Round 1,Us,Them / Books,1000,600 / Cards,250,200",
        "Us 2750,Them 2300 ; Us 1250,Them 800",
    ),
    "a heading for each minimum": (
        "Meld 50,Us,Them / Books,1000,600 / Cards,250,200 / Total,1250,800 / Meld 90,Us,Them"
        " / Books,1000,600 / Cards,250,200 / Total,1250,800 / Meld 120,Us,Them / Books,1000,600"
        " / Cards,250,200 / Total,1250,800",
        "Us 3750,Them 2400",
    ),
    "a total under every round, and no labels": (
        ",Us,Them / Books,1000,600 / Cards,250,200 / Total,1250,800 / Books,1000,600 / Cards,250,200"
        " / Total,1250,800 / Books,1000,600 / Cards,250,200 / Total,1250,800",
        "Us 3750,Them 2400",
    ),
    "a rematch on one day": (
        "Date,Winner,Loser,Winner score,Loser score / 2024-01-05,Ann,Bob,52,41 / 2024-01-05,Bob,Ann,50,39",
        "Ann 52,Bob 41 ; Bob 50,Ann 39",
    ),
    "a team called Aces": ("Round,Aces,Kings / 1,4,5", "Aces 4,Kings 5"),
    "games across, by number": (
        "Game,1,2,3 / Ann,45,50,7 / Bob,52,41,9",
        "Ann 45,Bob 52 ; Ann 50,Bob 41 ; Ann 7,Bob 9",
    ),
    "games down, in the corner": (
        ",Ann,Bob / Game 1,45,52 / Game 2,50,41 / Total,95,93",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "dates across, no corner": (
        ",5 Jan 2024,12 Jan 2024 / Ann,45,50 / Bob,52,41",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "dates across, no year": (
        "Member,Jan 5,Jan 12,Total / Ann,45,50,95 / Bob,52,41,93",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "dates across, absences": (
        "Name,1/15/2024,1/22/2024 / Ann,45, / Bob,52,41 / Cat,absent,39",
        "Ann 45,Bob 52 ; Bob 41,Cat 39",
    ),
    "a ranked league": (
        "#,Name,2024-01-05,2024-01-12,Played,Total / 1,Ann,45,50,2,95 / 2,Bob,52,41,2,93",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "years down": ("Year,Ann,Bob / 2022,45,52 / 2023,50,41", "Ann 45,Bob 52 ; Ann 50,Bob 41"),
    "a roster": (
        "Date,Ann,Bob,Cat,Winner / 2024-01-05,45,52,,Bob / 2024-01-12,,60,70,Cat",
        "Ann 45,Bob 52 ; Bob 60,Cat 70",
    ),
    "a host each week": (
        "Date,Host,Ann,Bob / 2024-01-05,Ann,45,52 / 2024-01-12,Bob,50,41",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "a league round each date": (
        "Round,Date,Ann,Bob / 1,2024-01-05,45,52 / 2,2024-01-12,50,41",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "a weekday too": (
        "Day,Date,Ann,Bob / Friday,2024-01-05,45,52 / Friday,2024-01-12,50,41",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "two games a night": (
        "Date,Game,Ann,Bob / 2024-01-05,1,45,52 / ,2,50,41 / 2024-01-12,1,7,9",
        "Ann 45,Bob 52 ; Ann 50,Bob 41 ; Ann 7,Bob 9",
    ),
    "numbers start again": (
        "Game,Ann,Bob / 1,45,52 / 2,50,41 / 1,7,9",
        "Ann 45,Bob 52 ; Ann 50,Bob 41 ; Ann 7,Bob 9",
    ),
    "a night called off": (
        "Date,Ann,Bob / 2024-01-05,45,52 / 2024-01-12,cancelled,snow / 2024-01-19,50,41",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "a season's sum, unlabelled": (
        "Date,Ann,Bob / 2024-01-05,45,52 / 2024-01-12,50,41 / ,95,93",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "games won": (
        "Date,Ann,Bob / 2024-01-05,45,52 / 2024-01-12,50,41 / Games won,1,1",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "teams, then scores": (
        "Date,Team 1,Team 2,Score 1,Score 2 / 2024-01-05,Owls,Hawks,10,7 / 2024-01-05,Owls,Hawks,4,10",
        "Owls 10,Hawks 7 ; Owls 4,Hawks 10",
    ),
    "home and away": (
        "Week,Home,Home score,Away score,Away / 1,Owls,10,7,Hawks / 1,Jays,4,10,Larks",
        "Owls 10,Hawks 7 ; Jays 4,Larks 10",
    ),
    "winner and loser": (
        "Date,Winner,Loser,Loser score,Winner score / 2024-01-05,Ann,Bob,98,121",
        "Bob 98,Ann 121",
    ),
    "players in pairs": (
        "Player 1,Player 2,Score,Player 3,Player 4,Score / Ann,Cat,54,Bob,Dan,43",
        "Ann & Cat 54,Bob & Dan 43",
    ),
    "four players a row": (
        "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner / "
        "2024-01-05,Ann,45,Bob,52,Cat,38,Bob / 2024-01-12,Cat,5,Ann,6,,,Ann",
        "Ann 45,Bob 52,Cat 38 ; Cat 5,Ann 6",
    ),
    "compass points": (
        "Table,North,East,South,West,NS score,EW score / 1,Ann,Bob,Cat,Dan,54,43",
        "Ann & Cat 54,Bob & Dan 43",
    ),
    "us and them, by name": (
        "Date,Us,Score,Them,Score / 2024-01-05,Ann & Cat,54,Bob & Dan,43",
        "Ann & Cat 54,Bob & Dan 43",
    ),
    "a pair a row": ("Game,Player,Partner,Score / 1,Ann,Cat,54 / 1,Bob,Dan,43", "Ann & Cat 54,Bob & Dan 43"),
    "each partner a row": (
        "Game,Player,Partner,Score / 1,Ann,Cat,54 / 1,Cat,Ann,54 / 1,Bob,Dan,43 / 1,Dan,Bob,43",
        "Ann & Cat 54,Bob & Dan 43",
    ),
    "each opponent a row": (
        "Date,Player,Opponent,For,Against / 2024-01-05,Ann,Bob,121,98 / 2024-01-05,Bob,Ann,98,121 / "
        "2024-01-05,Cat,Dan,90,121 / 2024-01-05,Dan,Cat,121,90",
        "Ann 121,Bob 98 ; Cat 90,Dan 121",
    ),
    "one row for both opponents": (
        "Date,Player,Opponent,For,Against / 2024-01-05,Ann,Bob,121,98 / 2024-01-05,Ann,Cat,90,121",
        "Ann 121,Bob 98 ; Ann 90,Cat 121",
    ),
    "progressive": (
        "Round,Table,Player,Score / 1,1,Ann,4 / 1,1,Bob,5 / 1,2,Cat,3 / 1,2,Dan,2 / 2,1,Ann,6 / "
        "2,1,Cat,7 / 2,2,Bob,8 / 2,2,Dan,9",
        "Ann 4,Bob 5 ; Cat 3,Dan 2 ; Ann 6,Cat 7 ; Bob 8,Dan 9",
    ),
    "tables that stay": (
        "Table,Round,Player,Score / 1,1,Ann,4 / 1,1,Bob,5 / 2,1,Cat,3 / 2,1,Dan,2 / 1,2,Ann,6 / "
        "1,2,Bob,7 / 2,2,Cat,8 / 2,2,Dan,9",
        "Ann 10,Bob 12 ; Cat 11,Dan 11",
    ),
    "a tournament's rounds": (
        "Round,Team A,Points,Team B,Points / 1,Owls,10,Hawks,7 / 1,Jays,4,Larks,10 / 2,Owls,10,Jays,3 / "
        "2,Hawks,8,Larks,10",
        "Owls 10,Hawks 7 ; Jays 4,Larks 10 ; Owls 10,Jays 3 ; Hawks 8,Larks 10",
    ),
    "two teams' rounds": (
        "Round,Team A,Points,Team B,Points / 1,Owls,10,Hawks,7 / 2,Owls,4,Hawks,10",
        "Owls 14,Hawks 17",
    ),
    "tables as titles": (
        "Player,Score / Table 1 / Ann,45 / Bob,50 / Table 2 / Cat,30 / Dan,20",
        "Ann 45,Bob 50 ; Cat 30,Dan 20",
    ),
    "dates as titles": (
        "5 January 2024 / Player,Score / Ann,45 / Bob,50 / 12 January 2024 / Ann,30 / Bob,20",
        "Ann 45,Bob 50 ; Ann 30,Bob 20",
    ),
    "tables written once": (
        "Table,Name,R1,R2,Total / 1,Ann,1,3,4 / ,Bob,2,4,6 / 2,Cat,5,7,12 / ,Dan,6,8,14",
        "Ann 4,Bob 6 ; Cat 12,Dan 14",
    ),
    "lists side by side": (
        "Table 1,,,Table 2 / Player,Score,,Player,Score / Ann,45,,Cat,30 / Bob,50,,Dan,20",
        "Ann 45,Bob 50 ; Cat 30,Dan 20",
    ),
    "games over their names": (
        ",Game 1,,Game 2, / Hole,Ann,Bob,Ann,Bob / 1,1,2,5,6 / 2,3,4,7,8",
        "Ann 4,Bob 6 ; Ann 12,Bob 14",
    ),
    "games over their rounds": (
        ",Game 1,,Game 2, / Player,R1,R2,R1,R2 / Ann,1,3,5,7 / Bob,2,4,6,8",
        "Ann 4,Bob 6 ; Ann 12,Bob 14",
    ),
    "scorecards with a gap": (
        "Player,1,2 / Ann,1,3 / Bob,2,4 /  / Cat,5,7 / Ann,6,8",
        "Ann 4,Bob 6 ; Cat 12,Ann 14",
    ),
    "the game's name": (
        "Date,Game,Player,Score,Place / 2024-01-05,Golf,Ann,45,1 / 2024-01-05,Golf,Bob,50,2 / "
        "2024-01-05,Canasta,Ann,5100,1 / 2024-01-05,Canasta,Bob,3000,2",
        "Ann 45,Bob 50 ; Ann 5100,Bob 3000",
    ),
    "surnames": ("No,First name,Last name,Score / 1,Ann,Lee,45 / 2,Ann,Ray,50", "Ann Lee 45,Ann Ray 50"),
    "bids beside scores": (
        "Round,Ann bid,Ann score,Bob bid,Bob score / 1,2,12,1,0 / 2,0,10,3,13",
        "Ann 22,Bob 13",
    ),
    "bids under names": (",Ann,,Bob, / Hand,Bid,Score,Bid,Score / 1,2,12,1,0 / 2,0,10,3,13", "Ann 22,Bob 13"),
    "cards dealt": ("Hand,Cards,Trump,Ann,Bob / 1,7,Spades,12,0 / 2,6,Hearts,10,13", "Ann 22,Bob 13"),
    "down and up again": ("Deal,Ann,Bob / 3,5,1 / 2,1,1 / 1,1,7 / 2,4,1 / 3,1,2", "Ann 12,Bob 12"),
    "tricks and a score": ("Round,Player,Bid,Tricks,Points / 1,Ann,2,2,12 / 1,Bob,1,0,0", "Ann 12,Bob 0"),
    "a total of more than is shown": (
        "Player,Books,Cards,Total / Ann,500,120,720 / Bob,300,80,480",
        "Ann 720,Bob 480",
    ),
    "a bonus in the total": (
        "Player,Score,Bonus,Total / Ann,40,5,45 / Bob,50,0,50 / Cat,20,10,30",
        "Ann 45,Bob 50,Cat 30",
    ),
    "a bonus after the rounds": ("Player,R1,R2,Bonus / Ann,10,20,5 / Bob,5,7,0", "Ann 35,Bob 12"),
    "cards in hand, taken off": (
        "Round,Team,Books,Melded,In hand,Total / 1,Us,500,120,20,600 / 1,Them,300,80,45,335",
        "Us 600,Them 335",
    ),
    "parts down, one taken off": (
        ",Us,Them / Books,500,300 / Melded,120,80 / In hand,20,45 / Total,600,335",
        "Us 600,Them 335",
    ),
    "a part a row": (
        "Round,Player,Kind,Points / 1,Ann,Books,500 / 1,Ann,Cards,120 / 1,Bob,Books,300 / 1,Bob,Cards,80",
        "Ann 620,Bob 380",
    ),
    "league points too": ("Player,Score,Match points,Winnings / Ann,45,2,5 / Bob,30,0,0", "Ann 45,Bob 30"),
    "a handicap": ("Player,Hcp,1,2,3,Gross,Net / Ann,2,4,5,3,12,10 / Bob,1,5,5,6,16,15", "Ann 12,Bob 16"),
    "teams with a card word": (
        "Round,Wild Cards,Dirty Dozen / 1,10,5 / 2,20,7",
        "Wild Cards 30,Dirty Dozen 12",
    ),
    "full names": ("Round,Ann Lee,Ann Ray,Bob Lee / 1,10,5,1 / 2,20,7,2", "Ann Lee 30,Ann Ray 12,Bob Lee 3"),
    "partners either way round": (
        "Round,Team,Score / 1,Ann & Cat,10 / 1,Bob & Dan,5 / 2,Cat & Ann,20 / 2,Bob & Dan,7",
        "Ann & Cat 30,Bob & Dan 12",
    ),
    "running, names down": ("Player,R1,R2,R3,Final / Ann,10,30,70,70 / Bob,5,12,21,21", "Ann 70,Bob 21"),
    "finished next week": (
        "Game,Date,Round,Player,Score / 1,2024-01-05,1,Ann,4 / 1,2024-01-05,1,Bob,5 / "
        "1,2024-01-12,2,Ann,6 / 1,2024-01-12,2,Bob,7",
        "Ann 10,Bob 12",
    ),
    "a total closes each game": (
        ",Ann,Bob / ,1,2 / ,3,4 / Total,4,6 / ,5,6 / ,7,9 / Total,12,15",
        "Ann 4,Bob 6 ; Ann 12,Bob 15",
    ),
    "standings under the games": (
        "Date,Ann,Bob / 2024-01-05,45,52 / 2024-01-12,50,41 /  / Standings / Player,Total / Ann,95 / Bob,93",
        "Ann 45,Bob 52 ; Ann 50,Bob 41",
    ),
    "a form's answers": (
        "Timestamp,Your name,Table,Score / 2024-01-05 19:02,Ann,1,45 / 2024-01-05 19:04,Bob,1,50",
        "Ann 45,Bob 50",
    ),
    "months across": ("Player,Jan,Feb,Total / Ann,4,5,9 / Bob,1,2,3", "Ann 4,Bob 1 ; Ann 5,Bob 2"),
    "a team column": (
        "Game,Team,Player,Score / 1,A,Ann,54 / 1,B,Bob,43 / 1,A,Cat,54 / 1,B,Dan,43",
        "Ann & Cat 54,Bob & Dan 43",
    ),
    "a team's score written once": (
        "Team,Player,R1,R2 / 1,Ann,5,4 / ,Cat,, / 2,Bob,4,3 / ,Dan,,",
        "Ann & Cat 9,Bob & Dan 7",
    ),
    "teammates' own scores": ("Team,Player,Score / A,Ann,5 / A,Cat,4 / B,Bob,3", "Ann 5,Cat 4,Bob 3"),
    "a table for each round": (
        "Player,Table,Round 1,Table,Round 2 / Ann,1,4,1,5 / Bob,1,6,2,7 / Cat,2,1,1,2 / Dan,2,3,2,8",
        "Ann 4,Bob 6 ; Ann 5,Cat 2 ; Bob 7,Dan 8 ; Cat 1,Dan 3",
    ),
    "two nines": ("Name,Front 9,Back 9,Total / Ann,40,41,81 / Bob,38,45,83", "Ann 81,Bob 83"),
    "two nines and a score": ("Name,Front 9,Back 9,Score / Ann,40,41,81 / Bob,38,45,83", "Ann 81,Bob 83"),
    "out, in and a score": ("Player,Score,Out,In,Hcp / Ann,81,40,41,3 / Bob,83,38,45,9", "Ann 81,Bob 83"),
    "two halves a game": (
        "Game,Team,1st half,2nd half,Points / 1,Us,4,5,9 / 1,Them,2,1,3 / 2,Us,1,1,2 / 2,Them,6,2,8",
        "Us 9,Them 3 ; Us 2,Them 8",
    ),
    "two nines down": (",Ann,Bob / Front 9,40,38 / Back 9,41,45 / Score,81,83", "Ann 81,Bob 83"),
    "two nines down, totalled": (",Ann,Bob / Out,40,38 / In,41,45 / Total,81,83", "Ann 81,Bob 83"),
    "two nines down, and no more": (",Ann,Bob / Front 9,40,38 / Back 9,41,45", "Ann 81,Bob 83"),
    "two nines under names": (
        ",Ann,,,Bob,, / Date,Front 9,Back 9,Score,Front 9,Back 9,Score / 2024-01-05,40,41,81,38,45,83",
        "Ann 81,Bob 83",
    ),
    "two nines beside names": (
        "Date,Ann front 9,Ann back 9,Ann score,Bob front 9,Bob back 9,Bob score / "
        "2024-01-05,40,41,81,38,45,83",
        "Ann 81,Bob 83",
    ),
    "two nines and a final score": (
        "Name,Front nine,Back nine,Final score / Ann,40,41,81 / Bob,38,45,83",
        "Ann 81,Bob 83",
    ),
    "a sum in no known word": (
        "Player,Books,Cards,Yhteensä / Ann,500,20,520 / Bob,300,80,380",
        "Ann 520,Bob 380",
    ),
    "a handicap and a fee": ("Date,Ann,Bob,Handicap,Fee / 2024-01-05,45,52,3,5", "Ann 45,Bob 52"),
    "how many came": ("Date,Ann,Bob,Players,Pot / 2024-01-05,4,5,2,10", "Ann 4,Bob 5"),
    "rounds by their wild card": (
        "Round,Ann,Bob / 3s,10,5 / 4s,0,7 / Jacks,4,4 / Kings,1,9",
        "Ann 15,Bob 25",
    ),
    "a night's total": (
        "Date,Player,Game 1,Game 2,Total / 2024-01-05,Ann,4,5,9 / 2024-01-12,Ann,1,2,3",
        "Ann 4 ; Ann 5 ; Ann 1 ; Ann 2",
    ),
    "dates that lost their format": ("Player,45296,45303 / Ann,4,5 / Bob,1,2", "Ann 4,Bob 1 ; Ann 5,Bob 2"),
    "the game in the corner": (
        "Game 1,Ann,Bob / 1,1,2 / 2,3,4 / Game 2,Ann,Bob / 1,5,6 / 2,7,8",
        "Ann 4,Bob 6 ; Ann 12,Bob 14",
    ),
    "a last row called score": ("Round,Ann,Bob / 1,10,5 / 2,20,7 / Score,30,12", "Ann 30,Bob 12"),
    "a bye with zeros": ("Name,Hand 1,Hand 2 / Ann,1,2 / Bob,0,1 / Bye,0,0", "Ann 3,Bob 1"),
    "a knockout": (
        "Player,Round,Score / Ann,Semi-final,4 / Bob,Semi-final,5 / Cat,Final,6 / Bob,Final,7",
        "Ann 4,Bob 5 ; Cat 6,Bob 7",
    ),
    "a season's rounds": (
        "Season,Date,Round,Ann,Bob / 2024,2024-01-05,1,4,5 / 2024,2024-01-12,2,6,7",
        "Ann 4,Bob 5 ; Ann 6,Bob 7",
    ),
    "names like months": ("Round,Mary 1,Mary 2,Martin / 1,4,5,6", "Mary 1 4,Mary 2 5,Martin 6"),
    "one player": ("Date,Ann / 2024-01-05,45 / 2024-01-12,50", "Ann 45 ; Ann 50"),
}

# The sheet, words of its question, and the games that each answer gives.
OPEN = {
    "one date twice": (
        "Date,Ann,Bob / 2024-01-05,45,52 / 2024-01-05,50,41",
        "row 3",
        ["Ann 45,Bob 52 ; Ann 50,Bob 41", "Ann 95,Bob 93"],
    ),
    "one date twice, names down": (
        "Date,Game,Player,Score / 2024-01-05,Golf,Ann,45 / 2024-01-05,Golf,Bob,52 / "
        "2024-01-05,Golf,Ann,50 / 2024-01-05,Golf,Bob,41",
        "row 4",
        ["Ann 45,Bob 52 ; Ann 50,Bob 41", "Ann 95,Bob 93"],
    ),
    "score and points": (
        "Player,Score,Points / Ann,45,2 / Bob,30,0",
        "'Score' (column B) and 'Points' (column C)",
        ["Ann 45,Bob 30", "Ann 2,Bob 0"],
    ),
    "a bonus beside the score": (
        "Player,Score,Bonus / Ann,45,5 / Bob,30,0",
        "'Bonus' (column C)",
        ["Ann 50,Bob 30", "Ann 45,Bob 30"],
    ),
    "a penalty without its minus": (
        "Player,Books,Cards,Penalty / Ann,500,120,20 / Bob,300,80,45",
        "'Penalty' (column D)",
        ["Ann 640,Bob 425", "Ann 600,Bob 335", "Ann 620,Bob 380"],
    ),
    "books that are counted": (
        "Player,Books,Cards / Ann,3,120 / Bob,2,480",
        "'Books' (column B)",
        ["Ann 123,Bob 482", "Ann 120,Bob 480"],
    ),
    "no word for the score": (
        "Player,Spring,Autumn / Ann,45,5 / Bob,30,1",
        "'Spring' (column B) and 'Autumn' (column C)",
        ["Ann 50,Bob 31", "Ann 45,Bob 30", "Ann 5,Bob 1", "Ann 45,Bob 30 ; Ann 5,Bob 1"],
    ),
    "words both ways": (
        ",Spring,Autumn / Ann,45,5 / Bob,30,1",
        "across row 1, or down column A",
        [
            "Spring 75,Autumn 6",
            "Spring 45,Autumn 5 ; Spring 30,Autumn 1",
            "Ann 50,Bob 31",
            "Ann 45,Bob 30 ; Ann 5,Bob 1",
        ],
    ),
    "rising figures": (
        "Hole,Ann,Bob / 1,4,7 / 2,12,9 / 3,15,21 / 4,29,22",
        "total so far",
        ["Ann 60,Bob 59", "Ann 29,Bob 22"],
    ),
    "an odd row": (
        "Hole,Ann,Bob / 1,4,7 / 2,12,9 / Aces,1,2",
        "'Aces' (row 4)",
        ["Ann 17,Bob 18", "Ann 16,Bob 16", "Ann 16,Bob 16"],
    ),
    "a column that groups the rows": (
        "Sheet,Player,Score / 1,Ann,4 / 1,Bob,5 / 2,Ann,6 / 2,Bob,7",
        "'Sheet' (column A)",
        ["Ann 4,Bob 5 ; Ann 6,Bob 7", "Ann 10,Bob 12", "Ann 10,Bob 12"],
    ),
    "a venue a row": (
        "Venue,Ann,Bob / Hall,4,5 / Pub,6,7",
        "row 3",
        ["Ann 4,Bob 5 ; Ann 6,Bob 7", "Ann 10,Bob 12"],
    ),
    "two times of one day": (
        "Date,Time,Ann,Bob / 2024-01-05,19:00,4,5 / 2024-01-05,20:30,6,7",
        "row 3",
        ["Ann 4,Bob 5 ; Ann 6,Bob 7", "Ann 10,Bob 12"],
    ),
    "a gap between tables": (
        "Player,Score / Ann,45 / Bob,50 /  / Cat,30 / Dan,20",
        "row 4",
        ["Ann 45,Bob 50 ; Cat 30,Dan 20", "Ann 45,Bob 50,Cat 30,Dan 20"],
    ),
    "two rows of names": (
        ",Ann,Bob / Round,Cat,Dan / 1,10,5 / 2,20,7",
        "row 1",
        ["Ann & Cat 30,Bob & Dan 12", "Cat 30,Dan 12"],
    ),
    "partners change": (
        "Round,Team,Score / 1,Ann & Cat,10 / 1,Bob & Dan,5 / 2,Ann & Bob,20 / 2,Cat & Dan,7",
        "'Round' (column A)",
        [
            "Ann & Cat 10,Bob & Dan 5 ; Ann & Bob 20,Cat & Dan 7",
            "Ann & Cat 10,Bob & Dan 5,Ann & Bob 20,Cat & Dan 7",
        ],
    ),
    "a side bet": (
        "Hole,Ann,Bob,Skins / 1,4,5,3",
        "'Skins' (column D)",
        ["Ann 4,Bob 5,Skins 3", "Ann 4,Bob 5"],
    ),
    "a side bet among the names": (
        "Player,R1,R2 / Ann,4,5 / Bob,3,3 / Skins,1,2",
        "'Skins' (row 4)",
        ["Ann 9,Bob 6,Skins 3", "Ann 9,Bob 6"],
    ),
    "a name that is a word too": ("Hole,Ann,Kitty / 1,4,5", "'Kitty' (column C)", ["Ann 4,Kitty 5", "Ann 4"]),
    "a fee among other words": (
        "Hole,Ann,Bob,Fee due / 1,4,5,3",
        "'Fee due' (column D)",
        ["Ann 4,Bob 5,Fee due 3", "Ann 4,Bob 5"],
    ),
    "money": ("Hole,Ann,Bob,Bar $ / 1,4,5,3", "'Bar $' (column D)", ["Ann 4,Bob 5,Bar $ 3", "Ann 4,Bob 5"]),
    "small figures under an unknown word": (
        "Round,Ann,Bob,Cake / 1,450,520,2 / 2,300,610,1",
        "'Cake' (column D) a player or a team? Its figures are unlike",
        ["Ann 750,Bob 1130,Cake 3", "Ann 750,Bob 1130"],
    ),
    "large figures under an unknown word": (
        "Hole,Yards,Ann,Bob / 1,350,4,5 / 2,410,6,3",
        "'Yards' (column B)",
        ["Yards 760,Ann 10,Bob 8", "Ann 10,Bob 8"],
    ),
    "figures that never change": (
        "Hole,Ann,Bob,Tea / 1,4,5,5 / 2,6,3,5 / 3,2,9,5",
        "'Tea' (column D)",
        ["Ann 12,Bob 17,Tea 15", "Ann 12,Bob 17"],
    ),
    "figures with no total": (
        "Hole,Ann,Bob,Tea / 1,4,5,3 / 2,6,3,5 / Total,10,8,",
        "'Tea' (column D)",
        ["Ann 10,Bob 8,Tea 8", "Ann 10,Bob 8"],
    ),
    "figures that stand apart": (
        "Hole,Ann,Bob,Dealer,Tea / 1,4,5,Ann,3 / 2,6,3,Bob,5",
        "'Tea' (column E)",
        ["Ann 10,Bob 8,Tea 8", "Ann 10,Bob 8"],
    ),
    "a column that may only describe people": (
        "Name,Year,Score / Ann,7,62 / Bob,8,55 / Cy,7,48",
        "Does 'Year' (column B) tell games apart?",
        ["Ann 62,Cy 48 ; Bob 55", "Ann 62,Bob 55,Cy 48"],
    ),
    "a second list of something else": (
        "Name,Score / Ann,62 / Bob,55 /  / Name,Loners / Ann,3 / Bob,1",
        "Is the score in 'Loners'",
        ["Ann 62,Bob 55 ; Ann 3,Bob 1", "Ann 62,Bob 55"],
    ),
    "a total beside an unknown word": (
        "Name,Euchre,Season total / Ann,62,162 / Bob,55,255",
        "Which of 'Euchre' (column B) and 'Season total' (column C)",
        ["Ann 62,Bob 55", "Ann 162,Bob 255"],
    ),
    "a footer among the names": (
        "Name,Score / Ann,62 / Bob,55 / Top score,62",
        "'Top score' (row 4)",
        ["Ann 62,Bob 55,Top score 62", "Ann 62,Bob 55"],
    ),
    "one score for two sides": (
        "Date,Winner,Loser,Points / 2024-01-05,Ann,Bob,23",
        "'Winner' (column B) and 'Loser' (column C)",
        ["Ann 23", "Bob 23", "Ann & Bob 23"],
    ),
}
