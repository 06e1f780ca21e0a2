ALTER TABLE `pets` ADD `variables` text DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE `pets` ADD `cooldowns` text DEFAULT '{}' NOT NULL;