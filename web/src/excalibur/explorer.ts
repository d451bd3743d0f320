import { Component } from 'excalibur';

/** Marks an actor that clears fog. */
export class FogExplorerComponent extends Component {
  /**
   * @param isActive An inactive explorer reveals nothing.
   * @param range In tiles, for a system that reveals by disc or by sight.
   */
  constructor(
    public isActive = true,
    public range = 8,
  ) {
    super();
  }
}
