<?php
// Does to a wiki what its editors would, each step at its own time. The steps come as JSON on standard input.
use MediaWiki\MediaWikiServices;

require_once getenv( 'MW_INSTALL_PATH' ) . '/maintenance/Maintenance.php';

class Act extends Maintenance {
	public function execute() {
		$services = MediaWikiServices::getInstance();
		$user = User::newFromName( 'Admin' );
		RequestContext::getMain()->setUser( $user );
		foreach ( json_decode( stream_get_contents( STDIN ) ) as $step ) {
			[ $time, $action, $name, $argument ] = array_pad( $step, 4, null );
			MWTimestamp::setFakeTime( $time );
			Title::clearCaches();
			$title = Title::newFromText( $name );
			$page = $services->getWikiPageFactory()->newFromTitle( $title );
			$status = match ( $action ) {
				'edit' => $page->doUserEditContent( ContentHandler::makeContent( $argument, $title ), $user, '' ),
				'move', 'move without redirect' => $services->getMovePageFactory()
					->newMovePage( $title, Title::newFromText( $argument ) )->move( $user, '', $action === 'move' ),
				'delete' => $services->getDeletePageFactory()->newDeletePage( $page, $user )->deleteUnsafe( '' ),
				'restore' => $services->getUndeletePageFactory()->newUndeletePage( $page, $user )->undeleteUnsafe( '' ),
				'hide first text' => RevisionDeleter::createList( 'revision', RequestContext::getMain(), $title,
					[ $services->getRevisionLookup()->getFirstRevision( $title )->getId() ]
				)->setVisibility( [ 'value' => [ 1 => 1 ], 'comment' => '' ] ),
			};
			if ( !$status->isOK() ) {
				$this->fatalError( json_encode( $step ) . $status );
			}
			DeferredUpdates::doUpdates();
		}
	}
}

$maintClass = Act::class;
require_once RUN_MAINTENANCE_IF_MAIN;
