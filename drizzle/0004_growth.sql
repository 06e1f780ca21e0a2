CREATE TABLE `sign_outs` (
	`session` text PRIMARY KEY NOT NULL,
	`expiresAt` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `drops` ADD `droppedBy` text;--> statement-breakpoint
ALTER TABLE `drops` ADD `reservedFor` text;--> statement-breakpoint
ALTER TABLE `drops` ADD `reservedUntilTick` integer;--> statement-breakpoint
ALTER TABLE `ledger` ADD `petName` text;--> statement-breakpoint
ALTER TABLE `ledger` ADD `petLevel` integer;--> statement-breakpoint
CREATE INDEX `ledger_player` ON `ledger` (`playerId`);--> statement-breakpoint
ALTER TABLE `mail` ADD `knownInEpoch` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `data` text DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `backpack` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `timesBred` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `bredAt` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `skills` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `bond` real DEFAULT 250 NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `hunger` real DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `bondedTo` text;--> statement-breakpoint
ALTER TABLE `pets` ADD `variant` text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX `pets_top_level` ON `pets` (`level`,`id`);--> statement-breakpoint
CREATE INDEX `pets_top_level_of_species` ON `pets` (`species`,`level`,`id`);--> statement-breakpoint
CREATE INDEX `pets_top_kills` ON `pets` (`kills`,`id`) WHERE "kills" > 0;--> statement-breakpoint
CREATE INDEX `pets_top_kills_of_species` ON `pets` (`species`,`kills`,`id`) WHERE "kills" > 0;--> statement-breakpoint
CREATE INDEX `pets_top_itemscollected` ON `pets` (`itemsCollected`,`id`) WHERE "itemsCollected" > 0;--> statement-breakpoint
CREATE INDEX `pets_top_itemscollected_of_species` ON `pets` (`species`,`itemsCollected`,`id`) WHERE "itemsCollected" > 0;--> statement-breakpoint
ALTER TABLE `players` ADD `signsInAs` text;--> statement-breakpoint
CREATE UNIQUE INDEX `players_signsInAs_unique` ON `players` (`signsInAs`);--> statement-breakpoint
ALTER TABLE `receipts` ADD `fingerprint` text;--> statement-breakpoint
CREATE INDEX `worlds_epoch` ON `worlds` (`epoch`);