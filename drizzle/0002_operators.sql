CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`operation` text NOT NULL,
	`payload` text NOT NULL,
	`playerId` text,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `audit_log_player` ON `audit_log` (`playerId`);--> statement-breakpoint
ALTER TABLE `players` ADD `grantedRoles` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `players` ADD `ban` text;