// boardgame.io's server with the least that can be called a game: two players take turns to count.
// NODE_PATH names the folder where it is installed.

const { Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: {
    count: ({ G }) => {
      G.count += 1;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
};

Server({ games: [counting], origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => process.stdout.write(`ready at http://127.0.0.1:${appServer.address().port}\n`));
