CREATE TABLE "sign_outs" (
	"session" text PRIMARY KEY NOT NULL,
	"expiresAt" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "drops" ADD COLUMN "droppedBy" text;--> statement-breakpoint
ALTER TABLE "drops" ADD COLUMN "reservedFor" text;--> statement-breakpoint
ALTER TABLE "drops" ADD COLUMN "reservedUntilTick" bigint;--> statement-breakpoint
ALTER TABLE "ledger" ADD COLUMN "petName" text;--> statement-breakpoint
ALTER TABLE "ledger" ADD COLUMN "petLevel" bigint;--> statement-breakpoint
ALTER TABLE "mail" ADD COLUMN "knownInEpoch" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "data" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "backpack" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "timesBred" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "bredAt" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "skills" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "bond" double precision DEFAULT 250 NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "hunger" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "bondedTo" text;--> statement-breakpoint
ALTER TABLE "pets" ADD COLUMN "variant" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "signsInAs" text;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "fingerprint" text;--> statement-breakpoint
CREATE INDEX "ledger_player" ON "ledger" USING btree ("playerId");--> statement-breakpoint
CREATE INDEX "pets_top_level" ON "pets" USING btree ("level","id");--> statement-breakpoint
CREATE INDEX "pets_top_level_of_species" ON "pets" USING btree ("species","level","id");--> statement-breakpoint
CREATE INDEX "pets_top_kills" ON "pets" USING btree ("kills","id") WHERE "kills" > 0;--> statement-breakpoint
CREATE INDEX "pets_top_kills_of_species" ON "pets" USING btree ("species","kills","id") WHERE "kills" > 0;--> statement-breakpoint
CREATE INDEX "pets_top_itemscollected" ON "pets" USING btree ("itemsCollected","id") WHERE "itemsCollected" > 0;--> statement-breakpoint
CREATE INDEX "pets_top_itemscollected_of_species" ON "pets" USING btree ("species","itemsCollected","id") WHERE "itemsCollected" > 0;--> statement-breakpoint
CREATE INDEX "worlds_epoch" ON "worlds" USING btree ("epoch");--> statement-breakpoint
ALTER TABLE "players" ADD CONSTRAINT "players_signsInAs_unique" UNIQUE("signsInAs");