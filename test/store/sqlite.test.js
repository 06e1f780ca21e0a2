import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { storeContract } from "./contract.js";

storeContract((clock) => openSqliteStore(":memory:", clock));
