CREATE TABLE `blocks` (
	`world` text NOT NULL,
	`key` text NOT NULL,
	`x` real NOT NULL,
	`y` real NOT NULL,
	`z` real NOT NULL,
	`block` text NOT NULL,
	`placed` integer NOT NULL,
	`regrowsAtTick` integer,
	PRIMARY KEY(`world`, `key`),
	FOREIGN KEY (`world`) REFERENCES `worlds`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `chests` (
	`world` text NOT NULL,
	`key` text NOT NULL,
	`x` real NOT NULL,
	`y` real NOT NULL,
	`z` real NOT NULL,
	`slots` text NOT NULL,
	PRIMARY KEY(`world`, `key`),
	FOREIGN KEY (`world`) REFERENCES `worlds`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `drops` (
	`world` text NOT NULL,
	`key` text NOT NULL,
	`x` real NOT NULL,
	`y` real NOT NULL,
	`z` real NOT NULL,
	`stack` text NOT NULL,
	`handled` integer NOT NULL,
	`despawnsAtTick` integer NOT NULL,
	PRIMARY KEY(`world`, `key`),
	FOREIGN KEY (`world`) REFERENCES `worlds`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `ledger` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`petId` text NOT NULL,
	`event` text NOT NULL,
	`playerId` text NOT NULL,
	`actor` text NOT NULL,
	`requestId` text,
	`detail` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`playerId`) REFERENCES `players`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `ledger_pet` ON `ledger` (`petId`);--> statement-breakpoint
CREATE TABLE `mail` (
	`id` text PRIMARY KEY NOT NULL,
	`playerId` text NOT NULL,
	`petId` text NOT NULL,
	`generation` integer NOT NULL,
	`stack` text,
	FOREIGN KEY (`playerId`) REFERENCES `players`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `mail_player` ON `mail` (`playerId`);--> statement-breakpoint
CREATE TABLE `pets` (
	`id` text PRIMARY KEY NOT NULL,
	`ownerId` text NOT NULL,
	`generation` integer NOT NULL,
	`lost` integer DEFAULT false NOT NULL,
	`species` text NOT NULL,
	`binding` text NOT NULL,
	`starter` integer NOT NULL,
	`name` text NOT NULL,
	`level` integer NOT NULL,
	`xp` real NOT NULL,
	`stats` text NOT NULL,
	`filter` text NOT NULL,
	`stance` text NOT NULL,
	`kills` integer NOT NULL,
	`itemsCollected` integer NOT NULL,
	`wounds` real NOT NULL,
	`recoversAt` integer NOT NULL,
	FOREIGN KEY (`ownerId`) REFERENCES `players`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `pets_owner` ON `pets` (`ownerId`);--> statement-breakpoint
CREATE TABLE `players` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`nameKey` text NOT NULL,
	`roles` text NOT NULL,
	`createdAt` integer NOT NULL,
	`world` text,
	`epoch` integer NOT NULL,
	`leasedTo` integer,
	`character` text,
	`inventory` text,
	`collection` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `players_nameKey_unique` ON `players` (`nameKey`);--> statement-breakpoint
CREATE INDEX `players_leased_to` ON `players` (`leasedTo`);--> statement-breakpoint
CREATE TABLE `receipts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`playerId` text NOT NULL,
	`requestId` text NOT NULL,
	`result` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`playerId`) REFERENCES `players`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `receipts_player` ON `receipts` (`playerId`);--> statement-breakpoint
CREATE TABLE `secrets` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `traders` (
	`world` text NOT NULL,
	`key` text NOT NULL,
	`x` real NOT NULL,
	`y` real NOT NULL,
	`z` real NOT NULL,
	`type` text NOT NULL,
	`leavesAtTick` integer NOT NULL,
	`offers` text,
	PRIMARY KEY(`world`, `key`),
	FOREIGN KEY (`world`) REFERENCES `worlds`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `worlds` (
	`id` text PRIMARY KEY NOT NULL,
	`epoch` integer NOT NULL,
	`leasedUntil` integer NOT NULL,
	`tick` integer NOT NULL,
	`lastSequence` integer NOT NULL,
	`lastAnswers` text NOT NULL
);
