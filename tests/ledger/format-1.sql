-- A ledger as format 1 wrote it. Every later version must open it, so never change it.
PRAGMA application_id = 1145652037;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE account (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    waiver INTEGER NOT NULL DEFAULT 0,
    last_game INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "account" VALUES(1,'The house','house',0,2);
INSERT INTO "account" VALUES(2,'Ann','regular',0,6);
INSERT INTO "account" VALUES(3,'Bob','regular',1,6);
INSERT INTO "account" VALUES(4,'Zoë','regular',0,5);
CREATE TABLE act (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "act" VALUES(1,1800000000.0,'Set the PIN');
INSERT INTO "act" VALUES(2,1800000000.0,'Paired the cup Red (020000000000)');
INSERT INTO "act" VALUES(3,1800000000.0,'Renamed the cup Red to Lucky');
INSERT INTO "act" VALUES(4,1800000000.0,'Made Lucky the house''s cup');
INSERT INTO "act" VALUES(5,1800000000.0,'Carried over Bob to Ann, 500 cents');
INSERT INTO "act" VALUES(6,1800000000.0,'Closed night 1');
INSERT INTO "act" VALUES(7,1800000000.0,'Voided every throw and debt in game 4');
INSERT INTO "act" VALUES(8,1800000000.0,'Granted the waiver for Bob');
CREATE TABLE balance (
    tab INTEGER NOT NULL,
    unit TEXT NOT NULL,
    account INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (typeof(amount) = 'integer'),
    PRIMARY KEY (tab, unit, account)
) WITHOUT ROWID;
INSERT INTO "balance" VALUES(1,'drinks',2,-1);
INSERT INTO "balance" VALUES(1,'drinks',4,1);
INSERT INTO "balance" VALUES(2,'money',2,500);
INSERT INTO "balance" VALUES(2,'money',3,-500);
CREATE TABLE cup (
    mac TEXT PRIMARY KEY,
    key BLOB NOT NULL,
    name TEXT NOT NULL,
    colour TEXT NOT NULL,
    house INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "cup" VALUES('020000000000',X'000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F','Lucky','red',1,0);
CREATE TABLE custom (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    night INTEGER NOT NULL REFERENCES night,
    game INTEGER NOT NULL REFERENCES game,
    moves INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES account,
    custom TEXT NOT NULL,
    entry INTEGER REFERENCES entry,
    UNIQUE (game, moves, account, custom)
);
INSERT INTO "custom" VALUES(1,1800000000.0,2,5,1,4,'five-aces',NULL);
CREATE TABLE debt (
    entry INTEGER NOT NULL REFERENCES entry,
    tab INTEGER NOT NULL REFERENCES tab,
    unit TEXT NOT NULL,
    debtor INTEGER NOT NULL REFERENCES account,
    creditor INTEGER NOT NULL REFERENCES account,
    amount INTEGER NOT NULL,
    CHECK (typeof(amount) = 'integer' AND amount > 0 AND debtor != creditor)
);
INSERT INTO "debt" VALUES(1,1,'money',3,2,500);
INSERT INTO "debt" VALUES(2,1,'money',2,3,500);
INSERT INTO "debt" VALUES(2,2,'money',3,2,500);
INSERT INTO "debt" VALUES(3,3,'money',2,1,800);
INSERT INTO "debt" VALUES(4,3,'money',1,2,800);
INSERT INTO "debt" VALUES(5,1,'drinks',2,4,1);
INSERT INTO "debt" VALUES(6,1,'money',4,3,100);
INSERT INTO "debt" VALUES(7,1,'money',3,4,100);
CREATE TABLE entry (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    night INTEGER NOT NULL REFERENCES night,
    kind TEXT NOT NULL,
    game INTEGER REFERENCES game,
    reverses INTEGER UNIQUE REFERENCES entry,
    note TEXT NOT NULL
);
INSERT INTO "entry" VALUES(1,1800000000.0,1,'game',1,NULL,'pee-wee');
INSERT INTO "entry" VALUES(2,1800000000.0,1,'carried',NULL,NULL,'');
INSERT INTO "entry" VALUES(3,1800000000.0,1,'game',2,NULL,'double-or-nothing: Beer');
INSERT INTO "entry" VALUES(4,1800000000.0,1,'rung-up',NULL,NULL,'');
INSERT INTO "entry" VALUES(5,1800000000.0,2,'game',3,NULL,'pee-wee');
INSERT INTO "entry" VALUES(6,1800000000.0,2,'game',4,NULL,'pee-wee');
INSERT INTO "entry" VALUES(7,1800000000.0,2,'reversal',4,6,'game 4 was voided');
CREATE TABLE event (
    game INTEGER NOT NULL REFERENCES game,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "event" VALUES(1,1,'secret f5b165224a58b791df6af1d8303e61cdc4bb86c3d1c427103c344c4189eb2f1e commitment 68e96a1796d948670b0616bfb42714c2819f14ece6256d82e3c9ab71992b5eca');
INSERT INTO "event" VALUES(1,2,'ticket 3129903ac1d45597 seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(1,3,'throw 3129903ac1d45597 entropy 2de50472433d2e44fed8b6b8357e44cd seat 0 sides 6 "rolls faces=6"');
INSERT INTO "event" VALUES(1,4,'ticket a1ae6b96681c34f9 seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(1,5,'throw a1ae6b96681c34f9 entropy 4a2599abf5fd99301d8fa94d13abbe48 seat 1 sides 6 "rolls faces=1"');
INSERT INTO "event" VALUES(1,6,'finished net 500,-500 winners 0 losers 1');
INSERT INTO "event" VALUES(1,7,'seal 948eb352cbe0591f3dace266a1c375392f0c30b95cfc9770edc15f2b36a84ebf');
INSERT INTO "event" VALUES(2,1,'secret c424eae11631d67fdf64a0d8a5b4dff0c5475a81bcd2b26419dac896481471da commitment 93b6275930d6f33180a8c802cb0c5589144fc7ec58a4ad921235aa81174666a4');
INSERT INTO "event" VALUES(2,2,'ticket 4402feae81a16feb seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(2,3,'throw 4402feae81a16feb entropy 30dbed6873242b231c7ba1c0f178ab38 seat 0 sides 6 "rolls faces=22345"');
INSERT INTO "event" VALUES(2,4,'ticket f4de79747bbdcff8 seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(2,5,'throw f4de79747bbdcff8 entropy bc7b819e7551f5a235ff473467e44ad9 seat 1 sides 6 "rolls faces=66623"');
INSERT INTO "event" VALUES(2,6,'move seat 1 "stands"');
INSERT INTO "event" VALUES(2,7,'move seat 0 "stands"');
INSERT INTO "event" VALUES(2,8,'ticket c130ba7ca07c0d13 seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(2,9,'throw c130ba7ca07c0d13 entropy f42a085872ff6fe990c45f8240f75981 seat 0 sides 6 "rolls faces=22345"');
INSERT INTO "event" VALUES(2,10,'ticket c947283fecee3fe3 seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(2,11,'throw c947283fecee3fe3 entropy 69dac756afc701cb7c5f7b3ec929baa1 seat 1 sides 6 "rolls faces=66623"');
INSERT INTO "event" VALUES(2,12,'move seat 1 "stands"');
INSERT INTO "event" VALUES(2,13,'move seat 0 "stands"');
INSERT INTO "event" VALUES(2,14,'finished net -800,800 winners 1 losers 0');
INSERT INTO "event" VALUES(2,15,'seal e9b9d8d3cbf6dd6af05068ba35f9b9182b981520e1c0f774f61b900caf40c271');
INSERT INTO "event" VALUES(3,1,'secret e0281f8b7cbcf573405cf053260e468592a0fb1c5f7f244bc020757b5a2bf1c4 commitment 12da982d28d4cbee65a55489d63ead2f8cad5c83abde874f7ba50cadb03da484');
INSERT INTO "event" VALUES(3,2,'ticket f0d90db0287736ec seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(3,3,'throw f0d90db0287736ec entropy 11b3c9296d4944cb58966275203d56cd seat 0 sides 6 "rolls faces=6"');
INSERT INTO "event" VALUES(3,4,'ticket cde64dd63041e012 seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(3,5,'throw cde64dd63041e012 entropy c7c6d4354dce2a11594adc26b3eeff11 seat 1 sides 6 "rolls faces=1"');
INSERT INTO "event" VALUES(3,6,'finished net 1,-1 winners 0 losers 1');
INSERT INTO "event" VALUES(3,7,'seal 7f18da11e389ce31b517f52305c361cf23ed3113876e0cfb37323970acecff2a');
INSERT INTO "event" VALUES(4,1,'secret a9c776680a5a8f5bf1d0bffd92c3604df4006badbf6d610277832d5193d61f63 commitment 3b4ba8401013f2446054d4388dde7e3eb598076c8db7682077265c9abbbacb27');
INSERT INTO "event" VALUES(4,2,'ticket df8ee9357aecbc9f seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(4,3,'throw df8ee9357aecbc9f entropy bce3abd9f38784301f857122cc2fa0f5 seat 0 sides 6 "rolls faces=6"');
INSERT INTO "event" VALUES(4,4,'ticket 661ec3fcf6601a2d seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(4,5,'throw 661ec3fcf6601a2d entropy 3cf1b712d2358abf6c52bd7101751f60 seat 1 sides 6 "rolls faces=1"');
INSERT INTO "event" VALUES(4,6,'finished net 100,-100 winners 0 losers 1');
INSERT INTO "event" VALUES(4,7,'seal c79b79e38125f84dffe1405466141f2fc9609d1c4bc09325f454452e1f1180c9');
INSERT INTO "event" VALUES(4,8,'voided');
INSERT INTO "event" VALUES(4,9,'seal 7ea9a81abf846535439c1b43c80c777599e8d684329afa2981c9c3310c71dcc0');
INSERT INTO "event" VALUES(5,1,'secret 806888904c29c9bdc22dc7a0dea7d07fc768c83fe1df9310b1d400f068243cb9 commitment 348fb0683c51525f09544390045e40d055ab246e94b4a36505e8b5a1ec881284');
INSERT INTO "event" VALUES(5,2,'ticket fa2ab74f93fa6f95 seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(5,3,'throw fa2ab74f93fa6f95 entropy 6664ffb84176ece920d6e91c41b3d67c seat 0 sides 6 "rolls faces=11111"');
INSERT INTO "event" VALUES(5,4,'abandoned "all agreed"');
INSERT INTO "event" VALUES(5,5,'seal 873afc62312f92a020c810b03e5123b07eb1af6421626a5bb79e960a1e86e423');
INSERT INTO "event" VALUES(6,1,'secret 6d562c63f7370716de70c25e8e0819ffd2cca986024c129d7a544635e147a4dd commitment 886bdb265d46224dd871d07f1835ba66be2677fd4c4e4e5540277510b1d1663e');
INSERT INTO "event" VALUES(6,2,'ticket 3b22c438fb478056 seat 0 cup "020000000000"');
INSERT INTO "event" VALUES(6,3,'throw 3b22c438fb478056 entropy 687898c0710e52aee00f45b98faf7fa2 seat 0 sides 6 "rolls faces=31415"');
INSERT INTO "event" VALUES(6,4,'ticket c2d81714994dadc5 seat 1 cup "020000000001"');
INSERT INTO "event" VALUES(6,5,'no-roll c2d81714994dadc5 entropy 00000000000000000000000000000000 reason "dropped cup"');
CREATE TABLE game (
    id INTEGER PRIMARY KEY,
    night INTEGER NOT NULL REFERENCES night,
    tab INTEGER NOT NULL REFERENCES tab,
    rules TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    options TEXT NOT NULL,
    unit TEXT NOT NULL,
    drink TEXT,
    seeded INTEGER NOT NULL,
    simulated INTEGER NOT NULL,
    demo INTEGER NOT NULL,
    commitment TEXT NOT NULL,
    state TEXT NOT NULL,
    started REAL NOT NULL,
    ended REAL,
    seal TEXT
);
INSERT INTO "game" VALUES(1,1,1,'pee-wee',1,'{"stake": "500"}','money',NULL,1,0,0,'68e96a1796d948670b0616bfb42714c2819f14ece6256d82e3c9ab71992b5eca','finished',1800000000.0,1800000000.0,'948eb352cbe0591f3dace266a1c375392f0c30b95cfc9770edc15f2b36a84ebf');
INSERT INTO "game" VALUES(2,1,1,'double-or-nothing',1,'{"stake": "800", "aces": "plain", "full-house": "yes", "two-pair": "no", "horses": "2", "tie": "replay"}','money','Beer',1,0,0,'93b6275930d6f33180a8c802cb0c5589144fc7ec58a4ad921235aa81174666a4','finished',1800000000.0,1800000000.0,'e9b9d8d3cbf6dd6af05068ba35f9b9182b981520e1c0f774f61b900caf40c271');
INSERT INTO "game" VALUES(3,2,1,'pee-wee',1,'{"stake": "1"}','drinks',NULL,1,0,0,'12da982d28d4cbee65a55489d63ead2f8cad5c83abde874f7ba50cadb03da484','finished',1800000000.0,1800000000.0,'7f18da11e389ce31b517f52305c361cf23ed3113876e0cfb37323970acecff2a');
INSERT INTO "game" VALUES(4,2,1,'pee-wee',1,'{"stake": "100"}','money',NULL,1,0,0,'3b4ba8401013f2446054d4388dde7e3eb598076c8db7682077265c9abbbacb27','voided',1800000000.0,1800000000.0,'7ea9a81abf846535439c1b43c80c777599e8d684329afa2981c9c3310c71dcc0');
INSERT INTO "game" VALUES(5,2,1,'flip-flop',1,'{"stake": "100"}','fun',NULL,1,0,0,'348fb0683c51525f09544390045e40d055ab246e94b4a36505e8b5a1ec881284','abandoned',1800000000.0,1800000000.0,'873afc62312f92a020c810b03e5123b07eb1af6421626a5bb79e960a1e86e423');
INSERT INTO "game" VALUES(6,2,1,'liars',1,'{"stake": "100", "horses": "1", "challenger": "single", "dice": "5", "aces": "wild", "ace-call": "no", "bottoms": "no", "push-away": "no", "lose-a-die": "no"}','money',NULL,1,0,0,'886bdb265d46224dd871d07f1835ba66be2677fd4c4e4e5540277510b1d1663e','playing',1800000000.0,NULL,NULL);
CREATE TABLE memory (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "memory" VALUES('note','{"seats": [2, 3]}');
CREATE TABLE met (
    tab INTEGER NOT NULL REFERENCES tab,
    first INTEGER NOT NULL REFERENCES account,
    second INTEGER NOT NULL REFERENCES account,
    PRIMARY KEY (tab, first, second)
) WITHOUT ROWID;
INSERT INTO "met" VALUES(1,2,3);
INSERT INTO "met" VALUES(1,2,4);
INSERT INTO "met" VALUES(1,3,4);
CREATE TABLE night (
    id INTEGER PRIMARY KEY,
    began REAL,
    last_active REAL,
    ended REAL,
    backed_up INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "night" VALUES(1,1800000000.0,1800000000.0,1800000000.0,0);
INSERT INTO "night" VALUES(2,1800000000.0,1800000000.0,NULL,0);
CREATE TABLE pin (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    salt BLOB NOT NULL,
    cost INTEGER NOT NULL,
    hash BLOB NOT NULL,
    wrong_tries INTEGER NOT NULL DEFAULT 0,
    last_try REAL NOT NULL DEFAULT 0
);
INSERT INTO "pin" VALUES(1,X'DE519E5AE7E813BBE293334A68E85A20',16384,X'9E046D90A8F4124E1A54C7B3FE2931AF7D368DF886257120AB4D41F287DC7356',0,0.0);
CREATE TABLE seat (
    game INTEGER NOT NULL REFERENCES game,
    seat INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES account,
    name TEXT NOT NULL,
    net INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seat" VALUES(1,0,2,'Ann',500,1,0);
INSERT INTO "seat" VALUES(1,1,3,'Bob',-500,0,1);
INSERT INTO "seat" VALUES(2,0,2,'Ann',-800,0,1);
INSERT INTO "seat" VALUES(2,1,1,'The house',800,1,0);
INSERT INTO "seat" VALUES(3,0,4,'Zoë',1,1,0);
INSERT INTO "seat" VALUES(3,1,2,'Ann',-1,0,1);
INSERT INTO "seat" VALUES(4,0,3,'Bob',0,0,0);
INSERT INTO "seat" VALUES(4,1,4,'Zoë',0,0,0);
INSERT INTO "seat" VALUES(5,0,4,'Zoë',0,0,0);
INSERT INTO "seat" VALUES(5,1,3,'Bob',0,0,0);
INSERT INTO "seat" VALUES(6,0,2,'Ann',0,0,0);
INSERT INTO "seat" VALUES(6,1,3,'Bob',0,0,0);
CREATE TABLE tab (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    first INTEGER REFERENCES account,
    second INTEGER REFERENCES account
);
INSERT INTO "tab" VALUES(1,'party',NULL,NULL);
INSERT INTO "tab" VALUES(2,'carried',2,3);
INSERT INTO "tab" VALUES(3,'till',1,2);
CREATE TABLE throw (
    ticket BLOB PRIMARY KEY,
    entropy BLOB NOT NULL
) WITHOUT ROWID;
INSERT INTO "throw" VALUES(X'3129903AC1D45597',X'2DE50472433D2E44FED8B6B8357E44CD');
INSERT INTO "throw" VALUES(X'3B22C438FB478056',X'687898C0710E52AEE00F45B98FAF7FA2');
INSERT INTO "throw" VALUES(X'4402FEAE81A16FEB',X'30DBED6873242B231C7BA1C0F178AB38');
INSERT INTO "throw" VALUES(X'661EC3FCF6601A2D',X'3CF1B712D2358ABF6C52BD7101751F60');
INSERT INTO "throw" VALUES(X'A1AE6B96681C34F9',X'4A2599ABF5FD99301D8FA94D13ABBE48');
INSERT INTO "throw" VALUES(X'C130BA7CA07C0D13',X'F42A085872FF6FE990C45F8240F75981');
INSERT INTO "throw" VALUES(X'C947283FECEE3FE3',X'69DAC756AFC701CB7C5F7B3EC929BAA1');
INSERT INTO "throw" VALUES(X'CDE64DD63041E012',X'C7C6D4354DCE2A11594ADC26B3EEFF11');
INSERT INTO "throw" VALUES(X'DF8EE9357AECBC9F',X'BCE3ABD9F38784301F857122CC2FA0F5');
INSERT INTO "throw" VALUES(X'F0D90DB0287736EC',X'11B3C9296D4944CB58966275203D56CD');
INSERT INTO "throw" VALUES(X'F4DE79747BBDCFF8',X'BC7B819E7551F5A235FF473467E44AD9');
INSERT INTO "throw" VALUES(X'FA2AB74F93FA6F95',X'6664FFB84176ECE920D6E91C41B3D67C');
CREATE INDEX night_not_backed_up ON night (ended) WHERE NOT backed_up;
CREATE INDEX account_by_kind ON account (kind, name);
CREATE INDEX tab_by_kind ON tab (kind, first, second);
CREATE INDEX game_by_night ON game (night);
CREATE INDEX game_unfinished ON game (demo) WHERE state IN ('playing', 'aside');
CREATE INDEX entry_by_game ON entry (game) WHERE game IS NOT NULL;
CREATE INDEX debt_by_entry ON debt (entry);
CREATE INDEX debt_by_tab ON debt (tab, entry);
CREATE TRIGGER debt_moves_balances AFTER INSERT ON debt BEGIN
    INSERT INTO balance
    VALUES (new.tab, new.unit, new.debtor, -new.amount),
           (new.tab, new.unit, new.creditor, new.amount)
    ON CONFLICT (tab, unit, account) DO UPDATE SET amount = amount + excluded.amount;
    DELETE FROM balance WHERE tab = new.tab AND unit = new.unit AND amount = 0;
END;
CREATE TRIGGER no_update_of_event BEFORE UPDATE ON event BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_delete_of_event BEFORE DELETE ON event BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_update_of_entry BEFORE UPDATE ON entry BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_delete_of_entry BEFORE DELETE ON entry BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_update_of_debt BEFORE UPDATE ON debt BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_delete_of_debt BEFORE DELETE ON debt BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_update_of_act BEFORE UPDATE ON act BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
CREATE TRIGGER no_delete_of_act BEFORE DELETE ON act BEGIN SELECT RAISE(ABORT, 'the books are append only'); END;
COMMIT;
